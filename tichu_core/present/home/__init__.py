"""The home screen and the pages that it leads to, as data that a client draws without knowing any of them."""
