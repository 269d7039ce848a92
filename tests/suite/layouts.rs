//! A checkpoint is used only under the layout that wrote it, so that name must change whenever its bytes do.
//!
//! As unit tests these would have the prover and the solver compiled a second time.

use std::sync::Mutex;

use simtb::{Build, Metric, Position, Prover, Question};

fn assert_names_layout(source: &str, checkpoints: &blake3::Hasher) {
    let wanted = format!(
        "const LAYOUT: &str = \"{}\";",
        &checkpoints.finalize().to_hex()[..12]
    );
    assert!(
        source.contains(&wanted),
        "the checkpoints have changed, so write `{wanted}`"
    );
}

#[test]
fn searches_name_the_layout_of_their_checkpoints() {
    let mut hasher = blake3::Hasher::new();
    for name in [
        "sim7",
        "avoid:4x4:3",
        "achieve:4x4",
        "achieve:K7:K4",
        "hex5",
        "maker-breaker:P2xP8:dominating-set",
        "min-max:P2xP8:dominating-set",
        "score:3x4:3",
        "score:K5:clique",
        "avoid:K8:K3:one-colour",
        "avoid:P3xP6:one-colour",
        "sim+",
        "waiter-client:K5:K3",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let prover = Prover::new(&name.parse().unwrap())
            .threads(1)
            .memory(1 << 26)
            .work_dir(folder.path());
        prover
            .prove(Question::at(Position::START).exact(name != "achieve:K7:K4"))
            .unwrap();
        let paths = folder
            .path()
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let bytes = paths
            .filter(|path| path.extension().unwrap() == "search")
            .flat_map(std::fs::read)
            .next()
            .unwrap();
        // The checksum covers the layout's name.
        hasher.update(&bytes[..bytes.len() - 32]);
    }
    assert_names_layout(
        include_str!("../../src/prover/shared/checkpoint.rs"),
        &hasher,
    );
}

#[test]
fn builds_name_the_layout_of_their_checkpoints() {
    let mut hasher = blake3::Hasher::new();
    for (name, metric) in [
        ("sim7", Metric::Distance),
        ("sim8", Metric::Outcome),
        ("achieve:4x4:3", Metric::Distance),
    ] {
        let (game, folder) = (name.parse().unwrap(), tempfile::tempdir().unwrap());
        let (work, saved) = (
            folder.path().join("work"),
            Mutex::new(std::collections::BTreeMap::new()),
        );
        let look = |_| {
            for name in work
                .read_dir()
                .unwrap()
                .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            {
                let Some((_, chunk)) = name.split_once("-values-") else {
                    continue;
                };
                saved
                    .lock()
                    .unwrap()
                    .entry(chunk.to_owned())
                    .or_insert_with(|| std::fs::read(work.join(&name)).unwrap());
            }
        };
        Build::new(&game)
            .metric(metric)
            .threads(1)
            .work_dir(&work)
            .on_progress(look)
            .write(folder.path().join("table"))
            .unwrap();
        let saved = saved.into_inner().unwrap();
        assert!(saved.len() > 5, "{name}");
        // Each ends in a checksum, which covers the layout's name.
        saved.iter().for_each(|(chunk, bytes)| {
            _ = hasher
                .update(chunk.as_bytes())
                .update(&bytes[..bytes.len() - 32])
        });
    }
    assert_names_layout(
        include_str!("../../src/table/retrograde/work_dir.rs"),
        &hasher,
    );
}
