"""The daily hands: ten for each date, the same for everyone."""
