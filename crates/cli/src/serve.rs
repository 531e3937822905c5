//! `serve`: a built site, for this computer alone.

use sloshbox_kit::{Problem, Result, refuse};
use std::fs::File;
use std::io::Write;
use std::path::{Component, Path, PathBuf};
use tiny_http::{Header, Method, Response, Server};

pub fn run(folder: &Path, port: u16) -> Result<String> {
    if !folder.join("index.html").is_file() {
        refuse!("{} holds no index.html; `cargo xtask dist` builds the site", folder.display());
    }
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| Problem::new(format!("port {port} cannot be used: {error}")))?;
    // The site is served whether or not anybody reads this.
    writeln!(std::io::stdout(), "Serving http://{}/", server.server_addr()).ok();
    for request in server.incoming_requests() {
        let path = file_for(folder, request.url())
            .filter(|_| matches!(request.method(), Method::Get | Method::Head));
        // A reader that has gone needs no answer.
        _ = match path.and_then(|path| Some((File::open(&path).ok()?, path))) {
            Some((file, path)) => {
                let kind = mime_guess::from_path(path).first_or_octet_stream();
                let header =
                    Header::from_bytes("Content-Type", kind.as_ref()).expect("a type is ASCII");
                request.respond(Response::from_file(file).with_header(header))
            }
            None => request.respond(Response::from_string("Not found").with_status_code(404)),
        };
    }
    Ok(String::new())
}

/// `None` for anything that is not a file inside the folder.
fn file_for(folder: &Path, url: &str) -> Option<PathBuf> {
    let name = Path::new(match url.split('?').next()?.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    });
    let is_inside = name.components().all(|part| matches!(part, Component::Normal(_)));
    Some(folder.join(name)).filter(|path| is_inside && path.is_file())
}
