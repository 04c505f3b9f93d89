from ._pictures import notebook_svg as notebook_svg
