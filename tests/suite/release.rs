//! The promise that what was written against a release keeps working.

use serde_json::Value;

use crate::common::program::Folder;

/// Later releases may add fields.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old
            .iter()
            .all(|(name, old)| new.get(name).is_some_and(|new| keeps(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        // This stands for a figure that may differ from one release or machine to the next.
        (_, Value::String(old)) if old == "(any)" => !new.is_null(),
        _ => new == old,
    }
}

/// Each line of the fixture is a command that the release ran, with its exit status and its replies or options.
#[test]
fn commands_keep_their_options_and_replies() {
    let folder = Folder::new();
    folder.write("corner.pg", include_str!("../fixtures/corner.pg"));
    folder.write("batch.txt", "12 13 / 34\n");
    for line in include_str!("../fixtures/version-1-commands.jsonl").lines() {
        let old: Value = serde_json::from_str(line).unwrap();
        let run = folder.run(old["command"].as_str().unwrap());
        if let Some(options) = old["options"].as_array() {
            let words: Vec<&str> = run.stdout.split([' ', ',', '\n']).collect();
            assert!(
                options
                    .iter()
                    .all(|option| words.contains(&option.as_str().unwrap())),
                "{line}"
            );
        } else {
            let new = Value::from(run.lines(old["status"].as_i64().unwrap() as i32));
            assert!(keeps(&new, &old["replies"]), "{line}\n{new}");
        }
    }
}
