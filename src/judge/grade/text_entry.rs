//! The code in a page that a course system's text editor wrote.

use regex::Captures;

pub fn is_text_entry(name: &str) -> bool {
    ["text.html", "onlinetext.html"].contains(&name)
}

/// The text as a browser lays it out, but with its indentation kept. If parts of it are marked as
/// code, those alone.
pub fn code(html: &str) -> String {
    let html = html.replace('\r', "");
    let body = regex!(r"(?is)<head\b.*?</head>|<h1\b.*?</h1>|<!--.*?-->").replace_all(&html, "");
    let blocks: Vec<&str> = regex!(r"(?is)<pre\b.*?</pre>")
        .find_iter(&body)
        .map(|block| block.as_str())
        .collect();
    let body = match blocks.is_empty() {
        // Canvas indents the first line of the entry, which would upset Python.
        true => regex!(r"(?i)(</?(?:div|p|body)\b[^>]*>)[ \t]*\n[ \t]*")
            .replace_all(&body, "$1")
            .into_owned(),
        false => blocks.join("\n"),
    };
    let lines = regex!(r"(?i)<br\b[^>]*>\n?|</(p|div|li)>").replace_all(&body, "\n");
    let text = regex!(r"</?[A-Za-z!][^<>]*>").replace_all(&lines, "");
    let text = regex!(r"&(#?\w+);").replace_all(&text, |found: &Captures| {
        entity(&found[1]).map_or_else(|| found[0].to_owned(), String::from)
    });
    text.replace('\u{a0}', " ").trim_matches('\n').to_owned() + "\n"
}

fn entity(name: &str) -> Option<char> {
    match name {
        "lt" => Some('<'),
        "gt" => Some('>'),
        "amp" => Some('&'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        "nbsp" => Some(' '),
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::code;

    #[test]
    fn every_way_of_writing_lines_gives_the_same_code() {
        let pages = [
            "<p>Here it is:</p><pre><code>if a &lt; b:\n    c(&#39;&amp;lt;&#x27;)</code></pre>",
            "<head><title>x</title></head><body>\n<h1>x</h1>\n<div>\n  <p>if a &lt; b:</p>\n<p>&nbsp; &nbsp; c('&amp;lt;')</p>\n</div>\n</body>",
            "<p><span style=\"color: red\">if</span> a &lt; b:<br />\r\n\u{a0}\u{a0}\u{a0} c('&amp;lt;')</p>",
        ];
        for page in pages {
            assert_eq!(code(page), "if a < b:\n    c('&lt;')\n", "{page}");
        }
    }
}
