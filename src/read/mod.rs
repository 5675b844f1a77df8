//! Text to grids.

use crate::error::{Error, ErrorKind};
use crate::grid::Grid;

impl std::str::FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text: String = text.split_whitespace().collect();
        let bad = |what: &str| {
            Error::new(
                ErrorKind::BadCell,
                format!("{what:?} is not a whole number"),
            )
            .with_help("write the grid as JSON, like [[1,2],[3,4]]")
        };
        let body = text
            .strip_prefix("[[")
            .and_then(|rest| rest.strip_suffix("]]"));
        let rows = body.ok_or_else(|| bad(&text))?.split("],[").map(|row| {
            row.split(',')
                .map(|cell| cell.parse().map_err(|_| bad(cell)))
                .collect()
        });
        Grid::from_rows(&rows.collect::<Result<Vec<Vec<i32>>, Error>>()?)
    }
}
