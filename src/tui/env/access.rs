//! The right to name files and to start programs, which a guest does not have.

use std::{
    io,
    path::{Component, Path, PathBuf},
};

/// Whatever reaches a file or a program for a screen takes one of these, and only
/// [`Env::access`](crate::tui::Env::access) gives one out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// The folder that every path is kept inside, if there is one.
    root: Option<&'static Path>,
}

impl Access {
    /// Every right that the user has.
    pub(super) const FULL: Self = Self { root: None };

    /// The right to name files inside `root`, which is canonical, and to start no program.
    #[cfg(test)]
    pub(in crate::tui) fn confined_to(root: &'static Path) -> Self {
        Self { root: Some(root) }
    }

    /// Whether other programs may be started.
    pub fn starts_programs(self) -> bool {
        self.root.is_none()
    }

    /// Whether a canonical `path` that was found by browsing may be opened.
    pub fn reaches(self, path: &Path) -> bool {
        self.root.is_none_or(|root| path.starts_with(root))
    }

    /// A path as it is typed or pasted where no shell reads it: perhaps quoted, or starting with `~`.
    pub fn path(self, text: &str) -> PathBuf {
        let unquoted = ['"', '\'']
            .into_iter()
            .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
        let path = PathBuf::from(unquoted.unwrap_or(text));
        if let Some(root) = self.root {
            let names = path
                .components()
                .filter(|part| matches!(part, Component::Normal(_)));
            return root.components().chain(names).collect();
        }
        match (path.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => path,
        }
    }

    /// The folder that the program was started in.
    pub fn current_folder(self) -> io::Result<PathBuf> {
        self.root
            .map_or_else(std::env::current_dir, |root| Ok(root.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_leads_out_of_a_confined_folder() {
        let root = Path::new("/root/folder");
        let access = Access::confined_to(root);
        for (typed, inside) in [
            ("a", "a"),
            ("/a", "a"),
            ("'../../a'", "a"),
            ("~/a", "~/a"),
            ("..", ""),
        ] {
            assert_eq!(access.path(typed), root.join(inside));
        }
        assert!(!access.reaches(Path::new("/root")) && !access.starts_programs());
    }
}
