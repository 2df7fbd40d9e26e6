"""A company between battles, for campaigns and the March: roster, shop and aftermath."""
