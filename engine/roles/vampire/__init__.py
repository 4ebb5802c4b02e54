"""The roles of Vampire, and the dusk, the marks and the verdict that come with them."""
