//! The JSON API, over loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::common::assert_has;
use crate::common::program::Folder;

struct Server {
    folder: Folder,
    child: Child,
    address: String,
}

impl Server {
    fn start(builds: &[&str]) -> Server {
        Server::with_options(builds, "")
    }

    fn with_options(builds: &[&str], options: &str) -> Server {
        let folder = Folder::new();
        builds
            .iter()
            .for_each(|build| drop(folder.json(&format!("build {build}"))));
        let mut child = folder
            .command(&format!("serve --port 0 --json {options}"))
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let address = serde_json::from_str::<Value>(&line).unwrap()["url"]
            .as_str()
            .unwrap()
            .replace("http:", "")
            .replace('/', "");
        assert!(address.starts_with("127.0.0.1:"));
        Server {
            folder,
            child,
            address,
        }
    }

    fn request(&self, method: &str, target: &str, host: &str) -> (u16, Value) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream
            .write_all(
                format!("{method} {target} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n")
                    .as_bytes(),
            )
            .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (
            response[9..12].parse().unwrap(),
            serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap(),
        )
    }

    fn get(&self, target: &str) -> (u16, Value) {
        self.request("GET", target, &self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn the_api_answers_as_the_command_line_does() {
    let server = Server::start(&["sim", "tictactoe"]);
    for (target, command) in [
        ("/api/probe", "probe"),
        (
            "/api/probe?position=12+13+%2F+34&line=true",
            "probe '12 13 / 34' --line",
        ),
        (
            "/api/probe?game=tictactoe&position=5",
            "probe -g tictactoe 5",
        ),
        ("/api/compare?strategy=mrh&position=12", "compare mrh 12"),
        (
            "/api/check?strategy=mrh&side=first&position=12",
            "check mrh --side first --from 12",
        ),
        ("/api/strategies", "strategies"),
    ] {
        assert_eq!(
            server.get(target),
            (200, server.folder.json(command)),
            "{target}"
        );
    }
    assert_eq!(
        server.get("/api/review?position=12+34&moves=13").1["moves"],
        server.folder.json("review 12 34 13")["moves"]
    );
    assert_eq!(
        server.get("/api/tables").1["tables"]
            .as_array()
            .unwrap()
            .iter()
            .map(|table| &table["game"])
            .collect::<Vec<_>>(),
        ["sim", "tictactoe"]
    );
}

#[test]
fn a_name_means_one_thing_whatever_the_folder_holds() {
    let server = Server::start(&[
        "sim5 --from-ply 6",
        "sim5 --outcomes",
        "sim5 --outcomes --from-ply 4",
    ]);
    let tables = server.get("/api/tables").1;
    let names: Vec<&Value> = tables["tables"]
        .as_array()
        .unwrap()
        .iter()
        .map(|table| &table["game"])
        .collect();
    assert_eq!(
        names,
        [
            "sim",
            "sim5 (endgame from ply 6)",
            "sim5 (outcomes)",
            "sim5 (endgame outcomes from ply 4)"
        ]
    );
    assert_eq!(server.get("/api/probe?game=sim5").1["plies"], 10);
    assert_eq!(
        server.get("/api/probe?game=sim5+(outcomes)").1["plies"],
        Value::Null
    );
}

#[test]
fn any_game_can_be_named_and_has_the_rules_that_info_gives() {
    let server = Server::start(&[]);
    // More games than are kept, so the first is solved twice.
    for n in (3..=12).chain([3]) {
        let game = format!("maker-breaker:{n}:AP3");
        assert_eq!(
            server.get(&format!("/api/probe?game={game}")).1,
            server.folder.json(&format!("probe -g {game}"))
        );
    }
    let goals = &server.get("/api/game?game=hex3").1["goals"];
    assert_has(
        &goals["second"],
        "As Breaker, complete a chain from the left column to the right",
    );
    assert_eq!(*goals, server.folder.json("info -g hex3")["goals"]);
    assert_has(
        server.folder.run("info -g hex3").stdout,
        goals["first"].as_str().unwrap(),
    );
}

#[test]
fn a_game_with_no_table_is_searched() {
    let server = Server::with_options(&["sim10 --from-ply 36"], "-g achieve:K12:K3 --time 5m");
    let first = &server.get("/api/tables").1["tables"][0];
    assert_eq!(
        (&first["game"], &first["source"]),
        (&json!("achieve:K12:K3"), &json!("prover"))
    );
    let from = "position=1-2+3-4+1-5+2-5";
    for route in [
        "probe?",
        "compare?strategy=perfect&",
        "probe?game=achieve:K11:K3&",
    ] {
        let reply = server.get(&format!("/api/{route}{from}")).1;
        assert_eq!(
            (&reply["winner"], &reply["plies"], &reply["source"]),
            (&json!("first"), &Value::Null, &json!("prover"))
        );
    }
    assert_eq!(
        server
            .get("/api/review?position=1-2+1-3+/+3-4+5-6&moves=2-3")
            .1["moves"][0]["winner"],
        "first"
    );
    let check = server
        .get("/api/check?strategy=max+completes&side=first&position=1-2+1-3+/+3-4+5-6")
        .1;
    assert_eq!(check["guarantees"], "win");
    // The whole game's name still reaches its endgame table.
    let late = server.get("/api/game?game=sim10+(endgame+from+ply+36)").1["start"]
        .as_str()
        .unwrap()
        .replace(' ', "+");
    assert_eq!(
        server
            .get(&format!("/api/probe?game=sim10&position={late}"))
            .1["source"],
        "table"
    );
}

#[test]
fn a_search_that_runs_out_of_time_is_no_draw_and_play_goes_on() {
    let server = Server::with_options(&[], "--time 0.05s");
    for route in ["probe?", "review?moves=1-2&", "reasons?strategy=perfect&"] {
        assert_eq!(
            server.get(&format!("/api/{route}game=sim14")).0,
            422,
            "{route}"
        );
    }
    assert_eq!(
        server.get("/api/replay?game=sim14&moves=1-2").1["positions"][1]["to_move"],
        "second"
    );
    assert_eq!(
        server.get("/api/reasons?game=sim14&strategy=safe").1["chosen"]
            .as_array()
            .unwrap()
            .len(),
        91
    );
}

#[test]
fn errors_are_json_with_a_fitting_status() {
    let server = Server::start(&["sim8", "sim7 --from-ply 17"]);
    server.folder.write("rules.txt", "max neutral");
    for (target, status, message) in [
        ("/api/probe?position=17", 400, "unknown vertex"),
        ("/api/probe?postion=12", 400, "unknown field"),
        (
            "/api/probe?game=sim7+(endgame+from+ply+17)",
            422,
            "at least 17 cells",
        ),
        ("/api/probe?game=sim7+(outcomes)", 404, "not being served"),
        ("/api/probe?game=chess", 404, "bad game"),
        ("/api/probe?game=+@rules.txt.pg", 404, "opens no files"),
        (
            "/api/probe?game=avoid:@rules.txt.g6:K3:bias=1-2",
            404,
            "opens no files",
        ),
        ("/api/probe?game=sim99", 422, "too large"),
        (
            "/api/probe?game=achieve:@rules.txt",
            404,
            "not being served",
        ),
        (
            "/api/check?strategy=exec:touch+ran",
            400,
            "runs no programs",
        ),
        ("/api/compare?strategy=@rules.txt", 400, "opens no files"),
        ("/api/check?strategy=mrh&side=third", 400, "side is"),
        ("/api/check?strategy=safe&game=sim8", 422, "limited to"),
        (
            &format!("/api/probe?position={}", "1".repeat(9000)),
            414,
            "at most 8192",
        ),
        ("/tables/sim8.simtb", 404, "no such route"),
    ] {
        let (found, body) = server.get(target);
        assert_eq!(found, status, "{body}");
        assert_has(&body["error"], message);
    }
    assert_eq!(
        server.request("POST", "/api/probe", &server.address),
        (405, json!({"error": "every route takes GET"}))
    );
    assert!(!server.folder.path("ran").exists());
}

#[test]
fn only_its_own_host_is_served_and_a_taken_port_is_named() {
    let server = Server::start(&[]);
    let port = server.address.rsplit(':').next().unwrap();
    for (host, status) in [
        ("localhost", 200),
        ("other.example", 403),
        ("localhost.example", 403),
        ("x@localhost", 403),
    ] {
        assert_eq!(
            server
                .request("GET", "/api/probe", &format!("{host}:{port}"))
                .0,
            status,
            "{host}"
        );
    }
    assert_has(
        server.folder.refusal(&format!("serve --port {port}")),
        &format!("port {port} is already in use"),
    );
}

#[test]
fn a_tunnel_may_change_the_port_and_the_loopback_address() {
    let server = Server::start(&[]);
    for (host, status) in [
        ("localhost:1", 200),
        ("127.0.0.1:1", 200),
        ("[::1]:1", 200),
        ("other.example:1", 403),
    ] {
        assert_eq!(
            server.request("GET", "/api/probe", host).0,
            status,
            "{host}"
        );
    }
}

#[test]
fn a_request_that_is_never_finished_is_dropped() {
    let server = Server::start(&[]);
    let streams = ["", "GET /api/probe HTTP/1.1\r\nHost: local"].map(|sent| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream
            .set_read_timeout(Some(std::time::Duration::from_secs(60)))
            .unwrap();
        stream
    });
    assert_eq!(server.get("/api/probe").0, 200);
    for mut stream in streams {
        stream
            .read_to_end(&mut Vec::new())
            .expect("the server closes the connection");
    }
}

/// Each would hold its place for five minutes, if it went on.
#[test]
fn a_search_holds_up_nobody_and_ends_when_its_client_leaves() {
    let server = Server::with_options(&[], "-g sim14 --time 5m");
    let start = || {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream
            .write_all(b"GET /api/probe HTTP/1.1\r\nHost: localhost\r\n\r\n")
            .unwrap();
        stream
    };
    let searching = start();
    assert_eq!(
        server.get("/api/probe?game=achieve:K12:K3").1["winner"],
        "first"
    );
    assert_eq!(
        server.get("/api/reply?strategy=perfect&hurry=true").1["proved"],
        false
    );
    if cfg!(target_os = "linux") {
        let ticks = || {
            std::fs::read_to_string(format!("/proc/{}/stat", server.child.id()))
                .unwrap()
                .split(' ')
                .nth(13)
                .unwrap()
                .to_owned()
        };
        let is_idle = || {
            let before = ticks();
            std::thread::sleep(std::time::Duration::from_millis(500));
            before == ticks()
        };
        assert!((0..60).any(|_| !is_idle()));
        drop(searching);
        assert!((0..60).any(|_| is_idle()));
    }
}
