//! The command's files and streams. No output replaces an input, and none is left half written.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
};

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::{
    base::{Problem, limits},
    present::text::printable,
    table::sha256,
};

fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// `-` is standard input.
pub fn read(path: &Path, what: &str, limit: u64) -> Result<Vec<u8>, Problem> {
    read_hashed(path, what, limit).map(|(bytes, _)| bytes)
}

/// With its SHA-256, which another thread works out as the pieces arrive.
pub fn read_hashed(path: &Path, what: &str, limit: u64) -> Result<(Vec<u8>, String), Problem> {
    const PIECE: usize = 1 << 20;
    let failed =
        |error| Problem::new(format!("Cannot read the {what} {}: {error}.", path.display()));
    // A pipe has no size until it has been read.
    let (mut input, size): (Box<dyn Read>, _) = if is_standard_input(path) {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(failed)?;
        let size = file.metadata().map_err(failed)?.len();
        (Box::new(file), size)
    };
    limits::check_size(what, size, limit)?;
    let (mut bytes, mut unforeseen) = (vec![0; size as usize], Vec::new());
    let hashed = thread::scope(|scope| {
        let (sender, pieces) = mpsc::channel();
        let hashing = scope.spawn(|| sha256(pieces));
        for piece in bytes.chunks_mut(PIECE) {
            input.read_exact(piece)?;
            sender.send(&*piece).ok();
        }
        input.take(limit + 1 - size).read_to_end(&mut unforeseen)?;
        sender.send(&unforeseen).ok();
        drop(sender);
        hashing.join().map_err(|_| io::Error::other("it could not be hashed"))
    });
    let hashed = hashed.map_err(failed)?;
    let bytes = if bytes.is_empty() {
        unforeseen
    } else {
        bytes.append(&mut unforeseen);
        bytes
    };
    limits::check_size(what, bytes.len() as u64, limit).map(|()| (bytes, hashed))
}

/// Refuses, before any work, an output that cannot be written or would replace an input or
/// another output.
pub fn check_paths(inputs: &[&Path], outputs: &[&Path]) -> Result<(), Problem> {
    if inputs.iter().filter(|path| is_standard_input(path)).count() > 1 {
        return Err(Problem::new("Only one of the inputs can be standard input (-)."));
    }
    let inputs: Vec<_> = inputs.iter().filter_map(|path| Some((identity(path)?, path))).collect();
    let mut earlier = Vec::new();
    for &path in outputs.iter().filter(|path| !is_stream(path)) {
        let refuse = |cause: String| {
            Problem::new(format!("Cannot write {}: {cause}. Choose another name.", path.display()))
        };
        let target = resolved(path).map_err(|error| cannot_write(path, error))?;
        let file = identity(&target);
        if let Some((_, input)) = inputs.iter().find(|(input, _)| Some(input) == file.as_ref()) {
            return Err(refuse(format!(
                "it is the input {}, which would be lost",
                input.display()
            )));
        }
        if earlier.contains(&target) {
            return Err(refuse("another output goes to the same file".into()));
        }
        draft(&target).map_err(|error| cannot_write(path, error))?;
        earlier.push(target);
    }
    Ok(())
}

/// The file holds either what it held before or all of the contents.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
    let replace = || {
        let target = resolved(path)?;
        let mut draft = draft(&target)?;
        draft.write_all(contents.as_ref())?;
        draft.as_file().sync_all()?;
        draft.persist(target)?;
        Ok(())
    };
    let written = if is_stream(path) { fs::write(path, &contents) } else { replace() };
    written.map_err(|error| cannot_write(path, error))
}

pub fn print(output: impl AsRef<[u8]>) -> Result<(), Problem> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(output.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::new(format!("Cannot write the report: {error}.")))
        }
        Ok(()) | Err(_) => Ok(()),
    }
}

pub fn note(message: &str) {
    tell("note", message);
}

pub fn error(message: &str) {
    tell("error", message);
}

/// If standard error is closed, there is nobody to tell.
pub fn tell(kind: &str, message: &str) {
    writeln!(io::stderr(), "{kind}: {}", printable(message)).ok();
}

fn cannot_write(path: &Path, error: io::Error) -> Problem {
    Problem::new(format!("Cannot write {}: {error}.", path.display()))
}

/// A device or a pipe, which is written to and never replaced.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// The same for every name and link of one file. A pipe has none, as opening it would disturb it.
fn identity(path: &Path) -> Option<Handle> {
    if is_standard_input(path) {
        return Handle::stdin().ok();
    }
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// The one spelling of the file that a path leads to, whether or not it exists yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let absolute = std::path::absolute(path)?;
            let (folder, name) = absolute.parent().zip(absolute.file_name()).ok_or(error)?;
            match fs::read_link(&absolute) {
                Ok(destination) => resolved(&folder.join(destination)),
                Err(_) => Ok(fs::canonicalize(folder)?.join(name)),
            }
        }
        found => found,
    }
}

/// An empty file beside the target, with the permissions that the target has or would get.
fn draft(target: &Path) -> io::Result<NamedTempFile> {
    // Opening it shows that it is neither a folder nor read-only, and changes nothing.
    let existing =
        target.exists().then(|| File::options().append(true).open(target)).transpose()?;
    let folder = target.parent().unwrap_or(target);
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.metadata()?.permissions())?;
    }
    Ok(draft)
}
