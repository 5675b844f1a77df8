//! Builds a solution in a scratch folder.

use std::fs;
use std::io;
use std::path::Path;

use tempfile::TempDir;

use super::error::{Error, Result};
use super::languages::{Job, Language, Recipe};
use super::process::{Event, Launch, Role, Supervisor, run_tool, scratch_folder};
use super::source::compile;

pub struct Program {
    pub language: &'static Language,
    pub supervisor: Supervisor,
    folder: TempDir,
    home: String,
    toolchain: super::languages::Toolchain,
    recipe: Recipe,
}

pub enum Build {
    Ready(Box<Program>),
    /// The compiler's messages, about the learner's own file.
    Refused(String),
}

impl Program {
    pub fn build(
        path: &Path,
        language: &'static Language,
        job: &Job,
        supervisor: &Supervisor,
    ) -> Result<Build> {
        let program = Self {
            language,
            supervisor: supervisor.clone(),
            folder: scratch_folder()?,
            toolchain: job.toolchain.clone(),
            home: job.home.to_owned(),
            recipe: (language.recipe)(job),
        };
        program
            .write_files()
            .map_err(|error| Error::cannot("write a scratch file", error))?;
        let Some(compiler) = program.recipe.compile.first() else {
            return Ok(Build::Ready(Box::new(program)));
        };
        let (event, prints) =
            run_tool(&program.launch(Role::Compiler, &program.recipe.compile))?
                .map_err(|error| Error::cannot(&format!("start {compiler}"), error))?;
        let messages = prints.stdout + &prints.stderr;
        let forgiven = program
            .recipe
            .forgives
            .is_some_and(|forgives| forgives(&messages));
        Ok(match event {
            Event::Exited(status) if status.success() || forgiven => {
                Build::Ready(Box::new(program))
            }
            Event::Exited(_) if messages.contains("No space left on device") => {
                return Err(Error::cannot(
                    "compile",
                    "the scratch folder's disk is full",
                ));
            }
            Event::Exited(_) => Build::Refused(program.tidy(&messages, path, job)),
            _ => {
                Build::Refused("the compiler took too much time or memory, or said too much".into())
            }
        })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn run_launch(&self) -> Launch {
        self.launch(Role::Solution, &self.recipe.run)
    }

    fn launch(&self, role: Role, words: &[String]) -> Launch {
        let mut launch = self
            .toolchain
            .launch(&self.supervisor, role, self.folder(), words);
        launch
            .environment
            .extend_from_slice(&self.recipe.environment);
        launch.environment.push(("DUNGEON_HOME", self.home.clone()));
        // Go will not build without a cache, which it keeps in the home folder.
        if std::env::var_os("HOME").is_none() {
            launch
                .environment
                .push(("HOME", self.folder().to_string_lossy().into_owned()));
        }
        launch
    }

    fn write_files(&self) -> io::Result<()> {
        let support = self.recipe.support.iter().map(|(name, text)| (*name, text));
        for (name, text) in support.chain([(&*self.recipe.copy.0, &self.recipe.copy.1)]) {
            let path = self.folder().join(name);
            fs::create_dir_all(path.parent().unwrap_or(self.folder()))?;
            fs::write(path, text)?;
        }
        Ok(())
    }

    /// Puts the learner's name and lines in place of the copy's, and drops what is about the judge.
    fn tidy(&self, messages: &str, path: &Path, job: &Job) -> String {
        let noise = regex!(
            r"^(In file included from|\s+from \S+:\d+[,:]$|# command-line|\s+at .*node:|Node\.js v|For more information|cc1\w*: some warn)"
        );
        // A C compiler's remarks on the judge's own call, with the code that they quote.
        let on_the_call =
            regex!(r"(?m)^(call\.c|<command.line>):( In |.* note: ).*(\n +(\d+ )?\|.*)*\n?");
        let messages = on_the_call.replace_all(messages, "");
        let messages =
            regex!(r"(?m)^<command.line>:").replace_all(&messages, "in the judge's call:");
        let kept: Vec<&str> = messages
            .lines()
            .filter(|line| !noise.is_match(line))
            .collect();
        let (name, copy) = &self.recipe.copy;
        let mut text = kept.join("\n");
        let edited = copy.lines().zip(job.source.text.lines());
        for (changed, original) in
            edited.filter(|(changed, original)| changed.len() > original.len() + 8)
        {
            // A caret on the next line moves back with the text.
            let added = " ".repeat(changed.len() - original.len());
            text = text.replace(&format!("{changed}\n{added}"), &format!("{original}\n"));
            text = text.replace(changed, original);
        }
        let folder = regex::escape(
            &self
                .folder()
                .file_name()
                .unwrap_or_default()
                .to_string_lossy(),
        );
        let copy_name = compile(&format!(
            r"(?m)(^.*{folder}/|\./)?\b{}\b",
            regex::escape(name)
        ));
        let own_name = crate::text::printable(&path.to_string_lossy());
        copy_name
            .replace_all(&text, regex::NoExpand(&own_name))
            .trim()
            .to_owned()
    }
}
