"""Reading card files, and the parts of that which every kind of TOML file shares."""
