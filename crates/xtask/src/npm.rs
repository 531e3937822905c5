//! Packs the npm package.

use crate::build::{self, Builder, Finish};
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use std::path::PathBuf;
use xshell::{Shell, cmd};

/// Gives the path of the archive.
pub fn pack(sh: &Shell) -> Result<PathBuf> {
    let root = sh.current_dir();
    let folder = build::target_dir(sh).join("npm");
    sh.remove_path(&folder)?;
    let builder = Builder::new(sh, Finish::Shipped)?;
    builder.bind(&builder.compile("library")?, "library", &folder)?;
    let text = BASE64_STANDARD.encode(sh.read_binary_file(folder.join("library_bg.wasm"))?);
    let address = format!("export default \"data:application/wasm;base64,{text}\";\n");
    sh.write_file(folder.join("library_text.js"), address)?;
    let types = "declare const address: string;\nexport default address;\n";
    sh.write_file(folder.join("library_text.d.ts"), types)?;
    for file in sh.read_dir("npm")?.into_iter().chain([root.join("LICENSE")]) {
        sh.copy_file(file, &folder)?;
    }
    sh.copy_file("docs/embedding.md", folder.join("README.md"))?;
    let npm = which::which("npm")?;
    let types = root.join("node_modules/@types");
    cmd!(sh, "node node_modules/typescript/bin/tsc --project {folder} --typeRoots {types}")
        .run()?;
    for source in sh.read_dir("npm")?.iter().filter(|it| !it.ends_with("package.json")) {
        sh.remove_path(folder.join(source.file_name().unwrap_or_default()))?;
    }
    let _inside = sh.push_dir(&folder);
    Ok(folder.join(cmd!(sh, "{npm} pack --silent").read()?))
}
