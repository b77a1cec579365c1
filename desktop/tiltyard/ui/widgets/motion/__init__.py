"""Motion: tokens walk, shots fly and blows show their cost, over a picture that already shows how it ended."""
