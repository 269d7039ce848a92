//! The words of a proof, offered for each claim about a position. What is accepted must be true.
#![no_main]

use std::sync::LazyLock;

use serde_json::Value;
use serde_json::json;
use simtb::Cancel;
use simtb::Player;
use simtb::Position;
use simtb::ProofCheck;
use simtb::Prover;
use simtb::Question;
use simtb::Table;
use simtb::Winner;
use tempfile::NamedTempFile;

const GAMES: [&str; 10] = [
    "sim5",
    "tictactoe",
    "hex3",
    "achieve:K5:K3",
    "achieve:3x4:3:bias=2-1",
    "maker-breaker:3x3:bias=1-2",
    "breaker-maker:K5:K3",
    "avoider-enforcer:K5:C4",
    "avoid:3x3:bias=1-2",
    "score:K5:degree",
];

/// Each game's table, and the first line of its proof.
static KNOWN: LazyLock<[(Table, Value); GAMES.len()]> = LazyLock::new(|| {
    GAMES.map(|name| {
        let (game, folder) = (name.parse().unwrap(), tempfile::tempdir().unwrap());
        let path = folder.path().join("proof");
        Prover::new(&game)
            .threads(1)
            .write_proof(Question::at(Position::START), &path, game.notation())
            .unwrap();
        let proof = zstd::decode_all(&std::fs::read(path).unwrap()[..]).unwrap();
        let mut head: Value =
            serde_json::from_slice(proof.split(|&byte| byte == b'\n').next().unwrap()).unwrap();
        // Comparing the rules with a name, and checking every symmetry, would take most of each run.
        head["game"] = json!("unnamed");
        head["symmetries"].as_array_mut().unwrap().truncate(16);
        (Table::solve(&game).unwrap(), head)
    })
});

fn is_accepted(proof: &str) -> bool {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, proof).unwrap();
    ProofCheck::of_file(&file, None, &Cancel::new())
        .unwrap()
        .faults
        .is_empty()
}

/// A word, or one more number in a list. Random text would seldom get past the first word.
fn word(&byte: &u8) -> String {
    match (byte % 16, byte / 16) {
        (0..=5, cell) => format!(" {cell}"),
        (6, number) => format!(",{number}"),
        (7, symmetry) => format!(" ={symmetry}"),
        (8, cell) => format!(" block:{cell}"),
        (other, _) => [" (", " )", " )", " =", " block:", " count", " score"]
            [usize::from(other) - 9]
            .to_owned(),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [game, limit, ply, rest @ ..] = bytes else {
        return;
    };
    let Some((moves, words)) = rest.split_at_checked(usize::from(ply % 10)) else {
        return;
    };
    let words: String = words.iter().map(word).collect();
    let (table, head) = &KNOWN[usize::from(*game) % GAMES.len()];
    let (game, limit) = (
        table.game(),
        Some(usize::from(limit % 32)).filter(|&plies| plies < 10),
    );
    let position = moves.iter().fold(Position::START, |position, &choice| {
        let cell = game.moves(position).cycle().nth(choice.into());
        cell.map_or(position, |cell| game.play(position, cell).unwrap())
    });
    let truth = table.value(position).unwrap();
    let names = |player| {
        position
            .cells(player)
            .map(|cell| game.notation().cell_name(cell))
            .collect::<Vec<_>>()
    };
    let mut head = head.clone();
    (head["start"], head["plies"]) = (
        json!([Player::First, Player::Second].map(names)),
        json!(limit),
    );
    head["turns"] = (position.ply()..game.turns())
        .filter_map(|ply| game.mover(ply))
        .map(Player::as_str)
        .collect();
    for winner in [Winner::First, Winner::Second, Winner::Draw] {
        head["winner"] = json!(winner.as_str());
        let sides = Player::BOTH
            .into_iter()
            .filter(|side| winner != side.opponent().into());
        if is_accepted(&sides.fold(head.to_string(), |text, side| {
            format!("{text}\nclaim {side}{words}")
        })) {
            assert!(
                winner == truth.winner && limit.is_none_or(|plies| truth.plies <= Some(plies)),
                "{head}{words}: {truth:?}"
            );
        }
    }
});
