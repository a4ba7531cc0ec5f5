//! Data flows one way: a folder imports only from those above it, and no files import in a circle.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    slice::from_ref,
};

use syn::{Item, UseTree, visit::Visit};

/// The folders, from the top. Code names each by its last part, in whichever crate it lies.
const LAYERS: [&str; 17] = [
    "crates/base",
    "crates/extras",
    "crates/table",
    "crates/numeric/src/measure",
    "crates/numeric/src/learn",
    "crates/numeric/src/mitigate",
    "src/recipe",
    "src/exchange",
    "src/report",
    "src/work",
    "src/analysis",
    "src/words",
    "src/present",
    "src/protocol",
    "src/session",
    "src/web",
    "src/cli",
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn name_of(layer: &str) -> &str {
    layer.rsplit('/').next().unwrap()
}

fn is_crate(folder: &Path) -> bool {
    folder.join("Cargo.toml").exists()
}

/// A path from the crate's root.
type Name = Vec<String>;

#[derive(Default)]
struct Module {
    children: BTreeSet<String>,
    /// Every path that it names, as written.
    paths: Vec<Name>,
    reexports: Vec<Name>,
}

fn flatten(tree: &UseTree, mut path: Name, all: &mut Vec<Name>) {
    match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return flatten(&step.tree, path, all);
        }
        UseTree::Group(group) => {
            return group.items.iter().for_each(|it| flatten(it, path.clone(), all));
        }
        UseTree::Name(last) => path.push(last.ident.to_string()),
        UseTree::Rename(last) => path.push(last.ident.to_string()),
        UseTree::Glob(_) => {}
    }
    all.push(path);
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(child) => drop(self.children.insert(child.ident.to_string())),
            Item::Use(import) => {
                flatten(&import.tree, Vec::new(), &mut self.paths);
                if import.vis != syn::Visibility::Inherited {
                    flatten(&import.tree, Vec::new(), &mut self.reexports);
                }
            }
            other => syn::visit::visit_item(self, other),
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }
}

fn read(folder: &Path, name: &[String], all: &mut BTreeMap<Name, Module>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = if stem == "mod" || stem == "lib" {
            name.to_vec()
        } else {
            [name, from_ref(&stem)].concat()
        };
        if stem == "tests" {
            continue;
        } else if path.is_dir() {
            read(&path, &own, all);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let file = syn::parse_file(&fs::read_to_string(&path).unwrap()).unwrap();
            all.entry(own).or_default().visit_file(&file);
        }
    }
}

/// The file that defines what `from` names, through any re-export. None for a dependency's.
fn resolve(all: &BTreeMap<Name, Module>, from: &Name, path: &[String]) -> Option<Name> {
    let ups = path.iter().take_while(|step| *step == "super").count();
    let absolute = match path[0].as_str() {
        "crate" if path.get(1).is_some_and(|step| all.contains_key(from_ref(step))) => {
            path[1..].to_vec()
        }
        // In a crate that is one layer, paths start inside that layer.
        "crate" => [&from[..1], &path[1..]].concat(),
        "super" => [&from[..from.len() - ups], &path[ups..]].concat(),
        first if path.len() > 1 && all[from].children.contains(first) => [from, path].concat(),
        _ => return None,
    };
    let depth = (1..=absolute.len()).rfind(|&depth| all.contains_key(&absolute[..depth]))?;
    let module = absolute[..depth].to_vec();
    let reexport =
        all[&module].reexports.iter().find(|it| it.len() > 1 && it.last() == absolute.get(depth));
    reexport.map_or(Some(module.clone()), |path| resolve(all, &module, path))
}

fn imports() -> BTreeMap<Name, BTreeSet<Name>> {
    let mut all = BTreeMap::new();
    for layer in LAYERS.into_iter() {
        let folder = root().join(layer);
        let source = if is_crate(&folder) { folder.join("src") } else { folder };
        read(&source, &[name_of(layer).into()], &mut all);
    }
    let of = |(name, module): (&Name, &Module)| {
        (name.clone(), module.paths.iter().filter_map(|path| resolve(&all, name, path)).collect())
    };
    all.iter().map(of).collect()
}

fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir())
}

#[test]
fn every_folder_has_a_place_in_the_list() {
    let is_listed =
        |folder: &PathBuf| LAYERS.into_iter().any(|layer| root().join(layer) == *folder);
    let crates = subfolders(&root().join("crates")).chain([root().to_owned()]);
    let unlisted: Vec<_> = crates
        .filter(|folder| !is_listed(folder))
        .flat_map(|folder| subfolders(&folder.join("src")))
        .filter(|folder| !is_listed(folder) && !folder.ends_with("bin"))
        .collect();
    assert!(unlisted.is_empty(), "{unlisted:?}");
}

#[test]
fn no_folder_imports_from_one_below_it() {
    let rank = |name: &Name| LAYERS.into_iter().position(|layer| name_of(layer) == name[0]);
    let imports = imports();
    assert!(imports[&vec!["recipe".to_owned()]].iter().any(|it| it[0] == "base"));
    for (file, imported) in &imports {
        let below: Vec<_> = imported.iter().filter(|other| rank(other) > rank(file)).collect();
        assert!(below.is_empty(), "{file:?} imports {below:?}");
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut imports = imports();
    // A folder's `mod.rs` may use its children, which use it.
    for (file, imported) in &mut imports {
        imported.retain(|other| !other.starts_with(file));
    }
    // What is left, once files that import nothing that is left are taken away, leads into a circle.
    while let Some(leaf) =
        imports.iter().find(|(_, all)| all.iter().all(|it| !imports.contains_key(it)))
    {
        imports.remove(&leaf.0.clone());
    }
    let Some(start) = imports.keys().next() else { return };
    let next = |file: &&Name| imports[*file].iter().find(|it| imports.contains_key(*it));
    let walk = std::iter::successors(Some(start), next).skip(imports.len()).take(6);
    panic!("a circle: {}", walk.map(|file| file.join("/")).collect::<Vec<_>>().join(" → "));
}
