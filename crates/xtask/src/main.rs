//! `cargo xtask`: each command installs what it needs, given Rust and Node.

mod build;
mod fuzz;
mod install;
mod installs;

use anyhow::Result;
use build::Finish;
use clap::Parser;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the page and serve it on localhost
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
    /// Build only the wasm, into www/generated/, skipping the slow pass that shrinks it
    Wasm {
        /// Build only these modules
        names: Vec<String>,
    },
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
        Task::Wasm { names } => build::wasm(&sh, Finish::Quick, &names),
        Task::Dist => build::site(&sh),
        Task::Serve { port, no_open } => {
            build::site(&sh)?;
            let has_desktop = !cfg!(target_os = "linux")
                || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| sh.var(name).is_ok());
            let open = (has_desktop && !no_open).then_some("--open");
            Ok(cmd!(
                sh,
                "node node_modules/vite/bin/vite.js preview --bypass-lock --port {port} {open...}"
            )
            .run()?)
        }
        Task::Test => test(&sh),
        Task::Bench { filter } => {
            build::wasm(&sh, Finish::Shipped, &[])?;
            Ok(cmd!(sh, "node bench/run.js {filter...}").run()?)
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
        Task::Npm => installs::npm_package(&sh).map(|file| println!("{}", file.display())),
        Task::Installs { only } => installs::prove(&sh, only.as_deref()),
        Task::Tour => in_browser(&sh, &["--project=tour"]),
    }
}

fn in_browser(sh: &Shell, arguments: &[&str]) -> Result<()> {
    build::site(sh)?;
    install::browser(sh)?;
    Ok(cmd!(sh, "node node_modules/@playwright/test/cli.js test {arguments...}").run()?)
}

fn test(sh: &Shell) -> Result<()> {
    install::rust_linters(sh)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "node node_modules/@biomejs/biome/bin/biome ci --error-on-warnings").run()?;
    // Linking a module keeps only one core busy, so the native work goes on beside it.
    let beside = sh.clone();
    let site = std::thread::spawn(move || {
        build::site(&beside).and_then(|()| installs::npm_package(&beside))
    });
    let native =
        test_natively(sh).and_then(|()| install::browser(sh)).and_then(|()| install::firefox(sh));
    site.join().expect("the build does not panic").and(native)?;
    test_released_programs(sh)?;
    for project in [".", "www/src/offline"] {
        cmd!(sh, "node node_modules/typescript/bin/tsc --project {project}").run()?;
    }
    let firefox = sh.var("SLOSHBOX_FIREFOX").is_ok().then_some("--project=firefox");
    Ok(cmd!(sh, "node node_modules/@playwright/test/cli.js test --project=browser --project=released {firefox...}")
        .run()?)
}

fn test_natively(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings")
        .run()?;
    Ok(cmd!(sh, "cargo test --locked --workspace --exclude xtask --exclude sloshbox-wasm").run()?)
}

/// Needs the modules, the npm package and the command line to have been built.
fn test_released_programs(sh: &Shell) -> Result<()> {
    let target = build::target_dir(sh);
    let programs = ["cli", "wasm", "npm"].map(|name| format!("tests/released/{name}.test.js"));
    Ok(cmd!(sh, "node --test --test-reporter=spec {programs...}")
        .env("SLOSHBOX", target.join("debug/sloshbox"))
        .env("SLOSHBOX_PACKAGE", target.join("npm"))
        .run()?)
}
