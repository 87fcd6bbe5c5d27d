//! Errors and warnings about a user's files, in the format that compilers use.

use crate::text::{self, escaped};
use crate::world::Cell;
use std::fmt;

const MAX_EXCERPT_LENGTH: usize = 80;

/// A position in a file. Both fields count from 1, and a column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    /// Returns the position of a byte offset in `source`.
    pub fn of_offset(source: &str, offset: usize) -> Self {
        let end = (0..=offset.min(source.len())).rfind(|&end| source.is_char_boundary(end));
        let mut position = Self { line: 1, column: 1 };
        for line in text::lines(&source[..end.unwrap_or(0)]) {
            position = match line.ending {
                "" => Self { column: line.text.chars().count() + 1, ..position },
                _ => Self { line: position.line + 1, column: 1 },
            };
        }
        position
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Severity {
    Warning,
    Error,
}

/// One thing wrong with a file. It prints as `level1.txt:7:36: error: …`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Problem {
    severity: Severity,
    pub(crate) file: String,
    pub(crate) position: Option<Position>,
    pub(crate) message: String,
    /// The line with the problem. It is printed with a caret under it.
    excerpt: Option<Box<str>>,
    /// The cell with the problem, for marking it on the map.
    pub(crate) cell: Option<Cell>,
    /// The byte offset of the problem in a config.
    pub(crate) offset: Option<usize>,
}

impl Problem {
    pub(crate) fn error(file: impl fmt::Display, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            file: file.to_string(),
            position: None,
            message: message.into(),
            excerpt: None,
            cell: None,
            offset: None,
        }
    }

    pub(crate) fn warning(file: impl fmt::Display, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(file, message) }
    }

    pub(crate) fn at(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
    }

    pub(crate) fn on(self, cell: Option<Cell>) -> Self {
        Self { cell, ..self }
    }

    pub(crate) fn showing(self, line: &str) -> Self {
        Self { excerpt: Some(text::shortened(line, MAX_EXCERPT_LENGTH).into()), ..self }
    }

    /// Returns the message without the quoted line and its caret.
    pub(crate) fn headline(&self) -> String {
        Self { excerpt: None, ..self.clone() }.to_string()
    }

    /// An error stops a pack from loading; a warning does not.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", escaped(&self.file))?;
        if let Some(Position { line, column }) = self.position {
            write!(out, ":{line}:{column}")?;
        }
        let severity = if self.is_error() { "error" } else { "warning" };
        write!(out, ": {severity}: {}", escaped(&self.message))?;
        if let (Some(excerpt), Some(position)) = (&self.excerpt, self.position) {
            let before: String = excerpt.chars().take(position.column - 1).collect();
            let indent = escaped(&before).chars().count();
            write!(out, "\n  {}\n  {:indent$}^", escaped(excerpt), "")?;
        }
        Ok(())
    }
}

/// Why a pack did not load.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadError {
    /// Everything that is wrong with the pack's files: at least one error, and any warnings.
    pub problems: Vec<Problem>,
}

impl LoadError {
    /// Returns the first error on one line, and the number of other errors.
    pub(crate) fn summary(&self) -> String {
        let mut errors = self.problems.iter().filter(|problem| problem.is_error());
        let first = errors.next().map(Problem::headline).unwrap_or_default();
        match errors.count() {
            0 => first,
            more => format!("{first} (and {more} more)"),
        }
    }
}

impl From<Problem> for LoadError {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem] }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<_> = self.problems.iter().map(Problem::to_string).collect();
        out.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for LoadError {}
