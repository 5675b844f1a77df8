//! One view of a solved grid, drawn for the terminal, as SVG and as HTML.
