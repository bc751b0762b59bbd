"""What the cards beside the encounter deck do, in our own words. These texts are in English only."""
