//! Works out who handed in what, from the names in a download alone.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::archive::{Content, Entry};
use super::layout::{System, is_loose, nobodys, system_of, unwrap};
use super::names::{self, Owner};

#[derive(Debug, Default)]
pub struct Student {
    pub name: String,
    /// The course system's.
    pub id: Option<String>,
    pub late: bool,
    /// Their paths start at the student's own folder, without the course system's prefixes.
    pub files: Vec<Entry>,
    /// The path of the feedback page that the course system hands back to this student.
    pub feedback: String,
    /// What was assumed about the files.
    pub notes: Vec<String>,
    /// What a person should check.
    pub doubts: Vec<String>,
}

pub struct Class {
    pub system: Option<System>,
    pub students: Vec<Student>,
    /// Files that are nobody's work, each with the reason.
    pub passed_over: Vec<(String, &'static str)>,
}

impl Class {
    pub fn of(mut entries: Vec<Entry>) -> Self {
        entries.sort_by(|one, other| one.path.cmp(&other.path));
        let mut passed_over = Vec::new();
        unwrap(&mut entries, &mut passed_over);
        let system = system_of(&entries);
        let mut claims: BTreeMap<(bool, String), Vec<(Owner, Entry)>> = BTreeMap::new();
        let tops: BTreeSet<String> = entries
            .iter()
            .map(|entry| names::plain(entry).0.name)
            .collect();
        for entry in entries {
            let claim = match system {
                Some(System::Canvas) => names::canvas(&entry),
                Some(System::Moodle) => names::moodle(&entry),
                None => None,
            };
            if let Some(reason) = nobodys(&entry, system).filter(|_| claim.is_none()) {
                passed_over.push((entry.name(), reason));
                continue;
            }
            let (owner, file) = claim.unwrap_or_else(|| {
                let (mut owner, file) = names::plain(&entry);
                if let Some(author) = names::author_of_extra(&owner.name)
                    .filter(|name| tops.contains(name) && is_loose(&entry))
                {
                    owner.name = author;
                }
                (owner, file)
            });
            let key = (
                owner.id.is_some(),
                owner.id.clone().unwrap_or_else(|| owner.name.clone()),
            );
            claims.entry(key).or_default().push((owner, file));
        }
        let mut students: Vec<Student> = claims
            .into_values()
            .map(|files| student(files, system))
            .collect();
        students.sort_by_cached_key(|student| (student.name.to_lowercase(), student.id.clone()));
        give_each_a_page(&mut students);
        Self {
            system,
            students,
            passed_over,
        }
    }

    /// Everything is one student's work.
    pub fn of_one(name: &str, files: Vec<Entry>) -> Self {
        let mut students = vec![Student {
            name: name.to_owned(),
            files,
            ..Student::default()
        }];
        give_each_a_page(&mut students);
        Self {
            system: None,
            students,
            passed_over: Vec::new(),
        }
    }
}

fn student(mut files: Vec<(Owner, Entry)>, system: Option<System>) -> Student {
    let mut student = Student::default();
    // Canvas numbers uploads in the order they came, and adds `-1` to a name that it has seen.
    files.sort_by_key(|(owner, _)| std::cmp::Reverse(owner.upload));
    let mut newest: BTreeMap<String, (Option<u64>, String)> = BTreeMap::new();
    for (owner, file) in files {
        if owner.upload.is_some() {
            let (upload, name) = newest
                .entry(names::without_copy_number(&file.path[0]))
                .or_insert_with(|| (owner.upload, file.path[0].clone()));
            if *upload != owner.upload {
                student
                    .notes
                    .push(format!("{} was replaced by the later {name}", file.path[0]));
                student.notes.dedup();
                continue;
            }
        }
        if student.feedback.is_empty() {
            (student.name, student.id, student.feedback) = (owner.name, owner.id, owner.feedback);
        }
        student.late |= owner.late;
        if file.content != Content::Folder {
            student.files.push(file);
        }
    }
    if system.is_some() && student.id.is_none() {
        let doubt = "the name has no student id in it, so the file to import has no row for it";
        student.doubts.push(doubt.to_owned());
    }
    student
}

/// No two pages may share a name, even where the file system ignores case.
fn give_each_a_page(students: &mut [Student]) {
    let mut taken = HashSet::new();
    for student in students {
        if student.id.is_none() {
            let name = names::safe(&student.name);
            student.feedback = format!("{name}.html");
            for count in 2.. {
                if taken.insert(student.feedback.to_lowercase()) {
                    break;
                }
                student.feedback = format!("{name} ({count}).html");
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each student as `name#id: files`, with `!` if late. A name that ends in `/` is a folder.
    fn rows(names: &[&str]) -> Vec<String> {
        let entry = |name: &&str| Entry {
            path: name.split_terminator('/').map(str::to_owned).collect(),
            content: if name.ends_with('/') {
                Content::Folder
            } else {
                Content::File(0)
            },
        };
        let row = |student: &Student| {
            let id = student
                .id
                .as_ref()
                .map_or(String::new(), |id| format!("#{id}"));
            let files: Vec<String> = student.files.iter().map(Entry::name).collect();
            format!(
                "{}{id}{}: {}",
                student.name,
                if student.late { "!" } else { "" },
                files.join(" ")
            )
        };
        Class::of(names.iter().map(entry).collect())
            .students
            .iter()
            .map(row)
            .collect()
    }

    #[test]
    fn canvas_files_go_by_id_and_the_latest_upload_wins() {
        let names = [
            "all/a1_7_99_x_1.py",
            "all/a1_LATE_7_100_x_1-1.py",
            "all/b_c_8_text.html",
            "all/b_c_9_5_a.zip",
            "all/b_c_9_6_b.pdf",
            "all/anon_k3X_12_a.py",
            "all/notes.pdf",
            "README.md",
        ];
        assert_eq!(
            rows(&names),
            [
                "a1#7!: x_1-1.py",
                "anon_k3X: a.py",
                "b_c#8: text.html",
                "b_c#9: b.pdf a.zip"
            ]
        );
    }

    #[test]
    fn moodle_folders_of_every_version_go_by_participant() {
        let names = [
            "A B_1_assignsubmission_file/src/a.py",
            "A B_1_assignsubmission_onlinetext/onlinetext.html",
            "A B_2_assignsubmission_file_/a.py",
            "C_3_assignsubmission_file_my_a.py",
            "D_4_assignsubmission_file/",
        ];
        assert_eq!(
            rows(&names),
            [
                "A B#1: src/a.py onlinetext.html",
                "A B#2: a.py",
                "C#3: my_a.py",
                "D#4: "
            ]
        );
        assert_eq!(rows(&names[..1]), ["A B#1: src/a.py"]);
    }

    #[test]
    fn folders_and_files_are_named_after_their_students() {
        let names = [
            "hw/a/x.py",
            "hw/a.pdf",
            "hw/b/",
            "hw/c.d.py",
            "hw/e.py.txt",
            "hw/test_e.py",
            "hw/f.tar.gz",
            "hw/roster.csv",
        ];
        assert_eq!(
            rows(&names),
            [
                "a: x.py a.pdf",
                "b: ",
                "c.d: c.d.py",
                "e: e.py.txt test_e.py",
                "f: f.tar.gz"
            ]
        );
        assert_eq!(
            rows(&["a/Solution.java", "a/Util.java"]),
            ["a: Solution.java Util.java"]
        );
        assert_eq!(
            rows(&["hw/a/solution.py", "hw/b/solution.py"]),
            ["a: solution.py", "b: solution.py"]
        );
        assert_eq!(rows(&["a_2026_1_x.py", "b_2026_1_x.py"]).len(), 2);
    }
}
