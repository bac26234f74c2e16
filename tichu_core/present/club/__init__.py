"""What a club's people are shown and offered, as data, and who may do what. A front only draws these."""
