"""Everything painted: terrain, figures, portraits and icons, with the toolkit and caches they share."""
