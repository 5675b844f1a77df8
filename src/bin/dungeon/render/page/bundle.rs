//! Joins the page's styles and its script modules, so that no bundler is needed to build.

/// The text of a file in `web/`.
macro_rules! web_file {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $path))
    };
}

const STYLES: [&str; 4] = [
    web_file!("style/theme.css"),
    web_file!("style/layout.css"),
    web_file!("style/board.css"),
    web_file!("style/panels.css"),
];
const LIVE_STYLE: &str = web_file!("style/editor.css");

/// Each module comes after those it imports. They end up in one scope, so their top-level
/// names must differ.
const MODULES: [&str; 13] = [
    web_file!("script/dom.js"),
    web_file!("script/rooms.js"),
    web_file!("script/board.js"),
    web_file!("script/heatmap.js"),
    web_file!("script/stage.js"),
    web_file!("script/chart.js"),
    web_file!("script/player.js"),
    web_file!("script/formula.js"),
    web_file!("script/tabs/fill.js"),
    web_file!("script/tabs/walk.js"),
    web_file!("script/tabs/compare.js"),
    web_file!("script/tabs/quiz.js"),
    web_file!("script/app.js"),
];
const LIVE_MODULES: [&str; 4] = [
    web_file!("script/live/client.js"),
    web_file!("script/live/editor.js"),
    web_file!("script/live/drawing.js"),
    web_file!("script/live/main.js"),
];

pub fn style(is_live: bool) -> String {
    STYLES.concat() + if is_live { LIVE_STYLE } else { "" }
}

pub fn script(is_live: bool) -> String {
    let live: &[&str] = if is_live { &LIVE_MODULES } else { &[] };
    let modules = MODULES.iter().chain(live);
    modules.flat_map(|module| without_imports(module)).collect()
}

/// A module's lines. An import starts a line, and ends with the first line that has a `;`.
fn without_imports(module: &str) -> impl Iterator<Item = &str> {
    let mut in_import = false;
    module.split_inclusive('\n').filter(move |line| {
        let is_import = in_import || line.starts_with("import ");
        in_import = is_import && !line.contains(';');
        !is_import
    })
}
