"""What the picture is drawn with: fonts, text in any script, and a canvas."""
