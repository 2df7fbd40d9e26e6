"""How the master judges between the veteran's plans: the signs of each, and weights fitted to battles."""
