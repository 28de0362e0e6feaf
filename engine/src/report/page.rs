//! Lines of styled text. All text gets in through `Line::styled`, which escapes what a terminal would act on.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::model::escape_unprintable;

/// Nothing is lined up further to the right, or one long name would make every line as long.
const MOST_PADDING: usize = 300;

/// The parameters of an ANSI escape code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Style {
    weight: Option<u8>,
    color: Option<u8>,
}

pub const PLAIN: Style = Style { weight: None, color: None };
pub const BOLD: Style = PLAIN.bold();
pub const DIM: Style = Style { weight: Some(2), ..PLAIN };
pub const GOOD: Style = Style { color: Some(32), ..PLAIN };
pub const BUSY: Style = Style { color: Some(33), ..PLAIN };
pub const BAD: Style = Style { color: Some(31), ..PLAIN };
pub const HINT: Style = Style { color: Some(36), ..PLAIN };

impl Style {
    pub const fn bold(self) -> Self {
        Self { weight: Some(1), ..self }
    }
}

#[derive(Clone, Default)]
pub struct Line(Vec<(Style, String)>);

pub fn line(style: Style, text: impl fmt::Display) -> Line {
    Line::default().styled(style, text)
}

impl Line {
    pub fn styled(mut self, style: Style, text: impl fmt::Display) -> Self {
        let text = escape_unprintable(&text.to_string());
        match self.0.last_mut() {
            Some((last, earlier)) if *last == style => *earlier += &text,
            _ => self.0.push((style, text)),
        }
        self
    }

    pub fn plain(self, text: impl fmt::Display) -> Self {
        self.styled(PLAIN, text)
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    fn clip(&mut self, width: usize) {
        let mut room = width;
        for (_, text) in &mut self.0 {
            *text = text.chars().take(room).collect();
            while text.width() > room {
                text.pop();
            }
            room -= text.width();
        }
    }
}

pub struct Page {
    lines: Vec<Line>,
    /// Only a terminal has a width. In a log, a sentence stays on one line for `grep`.
    width: usize,
    /// The cluster that the page is about, until a line has named it.
    pub context: Option<String>,
    /// A page that is drawn over and over has no room for logs.
    pub(super) hides_logs: bool,
}

impl Page {
    pub fn new(width: Option<u32>) -> Self {
        Self {
            lines: Vec::new(),
            width: width.map_or(usize::MAX, |width| width as usize),
            context: None,
            hides_logs: false,
        }
    }

    /// What `draw` writes, without colour and unwrapped.
    pub(super) fn drawn(draw: impl FnOnce(&mut Self)) -> String {
        let mut page = Self::new(None);
        draw(&mut page);
        page.text(false)
    }

    pub fn text(&self, has_color: bool) -> String {
        let mut written = String::new();
        for line in &self.lines {
            for (style, text) in line.0.iter().filter(|(_, text)| !text.is_empty()) {
                let style = if has_color { *style } else { PLAIN };
                written
                    .extend([style.weight, style.color].iter().flatten().map(|code| format!("\x1b[{code}m")));
                written.extend([text.as_str(), if style == PLAIN { "" } else { "\x1b[0m" }]);
            }
            written.push('\n');
        }
        written
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    /// The context as the end of a headline.
    pub fn take_context(&mut self) -> String {
        self.context.take().map(|context| format!(" ({context})")).unwrap_or_default()
    }

    /// Gives the context a first line of its own, unless a headline has named it.
    pub fn head_with_context(&mut self) {
        if let Some(context) = self.context.take() {
            self.lines.insert(0, line(DIM, format_args!("Using {context}")));
        }
    }

    pub fn push(&mut self, line: Line) {
        self.lines.push(line);
    }

    /// One empty line between two parts.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|last| last.width() > 0) {
            self.push(Line::default());
        }
    }

    /// Continues `start` with `text`, and wraps that under itself, behind the tree's `guides`.
    pub fn paragraph(&mut self, guides: &str, start: Line, text: &str) {
        self.styled_paragraph(guides, start, PLAIN, text);
    }

    pub(super) fn styled_paragraph(&mut self, guides: &str, start: Line, style: Style, text: &str) {
        let (mut used, mut current) = (start.width(), start);
        // Behind a long start, the text would be a column of single words.
        let indent =
            if used > MOST_PADDING.min(self.width / 2) { used.min(guides.width().max(4)) } else { used };
        let mut is_first = true;
        for word in words(text) {
            let space = if std::mem::take(&mut is_first) { "" } else { " " };
            let width = escape_unprintable(word).width();
            if used > indent && width > 0 && used + space.len() + width > self.width {
                self.push(current);
                (current, used) = (line(DIM, format_args!("{guides:indent$}")), indent);
            } else {
                (current, used) = (current.styled(style, space), used + space.len());
            }
            (current, used) = (current.styled(style, word), used + width);
        }
        self.push(current);
    }

    /// Columns as wide as their cells, under a heading. A column with nothing in it is left out.
    pub fn table<const N: usize>(&mut self, heading: [&str; N], rows: &[[String; N]]) {
        let mut widths = [0; N];
        for row in rows {
            for ((width, cell), title) in widths.iter_mut().zip(row).zip(heading) {
                if !cell.is_empty() {
                    *width = escape_unprintable(cell).width().clamp(title.width(), MOST_PADDING).max(*width);
                }
            }
        }
        let heading = heading.map(String::from);
        for (style, row) in [(DIM, &heading)].into_iter().chain(rows.iter().map(|row| (PLAIN, row))) {
            let mut text = String::new();
            for (cell, width) in row.iter().zip(widths).filter(|(_, width)| *width > 0) {
                let cell = escape_unprintable(cell);
                text += &format!("{cell}{}", " ".repeat(width.saturating_sub(cell.width()) + 2));
            }
            self.push(line(style, text.trim_end()));
        }
    }

    /// Cuts the page to the terminal, so that it can be drawn over. It gives the number of lines.
    pub fn clip(&mut self, height: usize) -> usize {
        if self.lines.len() > height {
            self.lines.truncate(height.saturating_sub(1));
            self.push(line(DIM, "…"));
        }
        self.lines.iter_mut().for_each(|line| line.clip(self.width));
        self.lines.len()
    }
}

/// A command in backticks is one word, so that it can be copied.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    text.split(move |c| {
        is_quoted ^= c == '`';
        c == ' ' && !is_quoted
    })
}

/// Spells out one character of whatever a CI runner would obey in its log: `::` at the start of a line, and `##[`
/// or Azure's `##vso[` anywhere.
pub fn without_ci_commands(text: &str) -> String {
    let lines = text.split_inclusive('\n').map(|line| {
        let line = line.replace("##[", "##\\u{5b}").replace("##vso[", "##vso\\u{5b}");
        if line.trim_start().starts_with("::") { line.replacen(':', "\\u{3a}", 1) } else { line }
    });
    lines.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn narrow(width: u32) -> Page {
        Page::new(Some(width))
    }

    fn text(page: &Page) -> String {
        page.text(false)
    }

    #[test]
    fn text_cannot_drive_the_terminal() {
        let mut page = Page::new(None);
        page.push(line(PLAIN, "a\u{1b}[2J\r\n\u{9b}\u{202e}é"));
        assert_eq!(page.text(true), "a\\u{1b}[2J\\r\\n\\u{9b}\\u{202e}é\n");
    }

    #[test]
    fn a_paragraph_wraps_under_itself_and_keeps_commands_whole() {
        let mut page = narrow(20);
        page.paragraph("│", line(PLAIN, "│ next: "), "look at `kubectl get pods` again");
        assert_eq!(text(&page), "│ next: look at\n│       `kubectl get pods`\n│       again\n");
    }

    #[test]
    fn a_clipped_page_fits_even_with_wide_characters() {
        let mut page = narrow(5);
        (0..9).for_each(|_| page.push(line(PLAIN, "日本").plain("語です")));
        assert_eq!(page.clip(2), 2);
        assert_eq!(text(&page), "日本\n…\n");
    }
}
