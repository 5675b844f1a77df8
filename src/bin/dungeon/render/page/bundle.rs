//! Joins the page's styles and its script modules, so that no bundler is needed to build.

const STYLES: [&str; 4] = [
    include_str!("style/theme.css"),
    include_str!("style/layout.css"),
    include_str!("style/board.css"),
    include_str!("style/panels.css"),
];
const LIVE_STYLE: &str = include_str!("style/editor.css");

/// Each module comes after those it imports. They end up in one scope, so their top-level
/// names must differ.
const MODULES: [&str; 13] = [
    include_str!("script/dom.js"),
    include_str!("script/rooms.js"),
    include_str!("script/board.js"),
    include_str!("script/heatmap.js"),
    include_str!("script/stage.js"),
    include_str!("script/chart.js"),
    include_str!("script/player.js"),
    include_str!("script/formula.js"),
    include_str!("script/tabs/fill.js"),
    include_str!("script/tabs/walk.js"),
    include_str!("script/tabs/compare.js"),
    include_str!("script/tabs/quiz.js"),
    include_str!("script/app.js"),
];
const LIVE_MODULES: [&str; 4] = [
    include_str!("script/live/client.js"),
    include_str!("script/live/editor.js"),
    include_str!("script/live/drawing.js"),
    include_str!("script/live/main.js"),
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
