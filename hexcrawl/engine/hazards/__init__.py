"""What can befall a party."""
