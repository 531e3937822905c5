//! `cargo xtask`: each command installs what it needs, given Rust and Node.

mod build;
mod fuzz;
mod install;
mod installs;
mod modules;
mod npm;
mod serve;
mod stamp;
mod test;

use anyhow::Result;
use build::Finish;
use clap::Parser;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Serve the page on localhost, and build it again whenever a source changes
    Serve {
        /// The next free port is taken if this one is in use
        #[arg(long, default_value = "8493")]
        port: String,
        /// Do not open a browser
        #[arg(long)]
        no_open: bool,
    },
    /// Run lints, type checks, native tests and browser tests
    Test,
    /// Build the static site in dist/
    Dist,
    /// Run the benchmarks, each beside its baseline
    Bench {
        /// Run only those whose name matches this pattern
        filter: Option<String>,
    },
    /// Build only the wasm, into www/generated/, skipping the slow passes that shrink it
    Wasm {
        /// Build only these modules
        names: Vec<String>,
        /// Run the slow passes after all, to measure size or speed
        #[arg(long)]
        shipped: bool,
    },
    /// Open every .sav in a folder, time that, and replay those that are of one colony
    Saves { folder: std::path::PathBuf },
    /// Check that LibreOffice recalculates an exported workbook as the engine runs it
    Workbook,
    /// Measure the page in a browser: first Step, long tasks, and ten minutes of memory
    BenchPage {
        /// Run only those whose name matches this pattern
        #[arg(default_value = "")]
        filter: String,
    },
    /// Fuzz every reader with libFuzzer, which needs a C++ compiler
    Fuzz {
        #[arg(default_value_t = 300)]
        seconds: u32,
    },
    /// Play random sequences of a user's actions in the page; `test` plays the first few
    Sequences {
        #[arg(default_value_t = 500)]
        count: u32,
    },
    /// Run the main journeys and the scene hashes in WebKit, the engine of Safari
    Webkit,
    /// Pack the npm package, in target/npm/
    Npm,
    /// Install Sloshbox in each way in an empty folder, and use it there
    Installs {
        /// Only this one: git, package, game or npm
        only: Option<String>,
    },
    /// Record the README's animation again
    Tour,
}

fn main() -> Result<()> {
    let task = Task::parse();
    let sh = Shell::new()?;
    sh.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    install::node_packages(&sh)?;
    match task {
        Task::Wasm { names, shipped: false } => build::wasm(&sh, Finish::Quick, &names),
        Task::Wasm { names, shipped: true } => build::wasm(&sh, Finish::Shipped, &names),
        Task::Dist => build::site(&sh),
        Task::Serve { port, no_open } => serve::run(&sh, &port, !no_open),
        Task::Test => test::run(&sh),
        Task::Bench { filter } => {
            build::wasm(&sh, Finish::Shipped, &[])?;
            Ok(cmd!(sh, "node bench/run.js {filter...}").run()?)
        }
        Task::Saves { folder } => {
            let folder = std::path::absolute(folder)?;
            build::wasm(&sh, Finish::Shipped, &[modules::TOOLS.to_owned()])?;
            Ok(cmd!(sh, "node bench/saves.js {folder}").run()?)
        }
        Task::Workbook => {
            let soffice = install::libreoffice(&sh)?;
            cmd!(sh, "cargo build --locked --bin sloshbox").run()?;
            let sloshbox = build::target_dir(&sh).join("debug/sloshbox");
            Ok(cmd!(sh, "node tests/workbook/recalculate.js {sloshbox} {soffice}").run()?)
        }
        Task::BenchPage { filter } => {
            in_browser(&sh, &["--project=bench", "--workers=1", "--grep", &filter])
        }
        Task::Fuzz { seconds } => fuzz::run(&sh, seconds),
        Task::Sequences { count } => {
            sh.set_var("SLOSHBOX_SEQUENCES", count.to_string());
            in_browser(&sh, &["--project=browser", "sequences.spec"])
        }
        Task::Webkit => {
            build::site(&sh)?;
            install::webkit(&sh)?;
            Ok(cmd!(sh, "xvfb-run -a -s '-screen 0 1600x1000x24' node node_modules/@playwright/test/cli.js test --project=webkit").run()?)
        }
        Task::Npm => npm::pack(&sh).map(|file| println!("{}", file.display())),
        Task::Installs { only } => installs::prove(&sh, only.as_deref()),
        Task::Tour => in_browser(&sh, &["--project=tour"]),
    }
}

fn in_browser(sh: &Shell, arguments: &[&str]) -> Result<()> {
    build::site(sh)?;
    install::browser(sh)?;
    Ok(cmd!(sh, "node node_modules/@playwright/test/cli.js test {arguments...}").run()?)
}
