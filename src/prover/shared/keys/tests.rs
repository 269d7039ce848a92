use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::{Canonicaliser, KeyFields, KeyKind};
use crate::game::symmetry::WidePerm;
use crate::game::{CellSet, Cells, Game, Position};

fn random_position(game: &Game, random: &mut Rng) -> Position {
    let count = random.usize(..9);
    let taken = random.choose_multiple(0..game.model().cells, count);
    let (first, second) = taken.split_at(count / 2);
    Position::of(
        first.iter().copied().collect(),
        second.iter().copied().collect(),
    )
}

fn whole_group(generators: &[WidePerm]) -> BTreeSet<WidePerm> {
    let mut all = BTreeSet::from([WidePerm::IDENTITY]);
    let mut fresh = vec![WidePerm::IDENTITY];
    while let Some(element) = fresh.pop() {
        fresh.extend(
            generators
                .iter()
                .map(|next| element.then(next))
                .filter(|product| all.insert(*product)),
        );
    }
    all
}

/// The first has a listed group, and the second is turned by colour refinement.
const GAMES: [&str; 2] = ["achieve:4x4", "sim"];

#[test]
fn positions_share_a_key_only_if_the_route_between_their_frames_leads_from_one_to_the_other() {
    let mut random = Rng::with_seed(1);
    for name in GAMES {
        let game: Game = name.parse().unwrap();
        let keys = Canonicaliser::new(&game, true);
        let steps = keys.steps();
        let mut seen = HashMap::new();
        let mut shared = 0;
        for _ in 0..20_000 {
            let position = random_position(&game, &mut random);
            let (key, frame) = keys.key_of_position(position);
            let (earlier, its_frame) = *seen.entry(key).or_insert((position, frame));
            let route = keys.route(&frame, &its_frame);
            assert_eq!(
                route
                    .iter()
                    .fold(position, |image, &step| image.moved(&steps[step])),
                earlier
            );
            shared += usize::from(earlier != position);
        }
        assert!(shared > 5000, "{name}: {shared}");
    }
}

#[test]
fn nearly_all_symmetric_positions_share_a_key() {
    let mut random = Rng::with_seed(2);
    for (name, order) in GAMES.into_iter().zip([32, 720]) {
        let game: Game = name.parse().unwrap();
        let keys = Canonicaliser::new(&game, true);
        let group = whole_group(keys.generators());
        assert_eq!(group.len(), order);
        let is_missed = |_: &usize| {
            let position = random_position(&game, &mut random);
            let image = position.moved(random.choice(&group).unwrap());
            keys.key_of_position(position).0 != keys.key_of_position(image).0
        };
        let missed = (0..2000).filter(is_missed).count();
        assert!(missed < 100, "{name}: {missed}");
    }
}

#[test]
fn cells_that_are_turned_into_a_frame_come_back() {
    let mut random = Rng::with_seed(3);
    for name in GAMES {
        let game: Game = name.parse().unwrap();
        let keys = Canonicaliser::new(&game, true);
        for _ in 0..200 {
            let (_, frame) = keys.key_of_position(random_position(&game, &mut random));
            let cells = random_position(&game, &mut random).first;
            assert_eq!(keys.turned_back(&frame, keys.turned(&frame, cells)), cells);
        }
    }
}

#[test]
fn every_field_changes_the_key() {
    let keys = Canonicaliser::new(&"sim".parse().unwrap(), true);
    let one = CellSet::one(0);
    let none = Cells::EMPTY;
    let all = [
        KeyFields::new(KeyKind::Race, [one, none], none, [1, 0]),
        KeyFields::new(KeyKind::Meeting, [one, none], none, [1, 0]),
        KeyFields::new(KeyKind::Race, [none, one], none, [1, 0]),
        KeyFields::new(KeyKind::Race, [one, none], one, [1, 0]),
        KeyFields::new(KeyKind::Race, [one, none], none, [0, 1]),
    ];
    let distinct: BTreeSet<_> = all.iter().map(|fields| keys.key(fields).0).collect();
    assert_eq!(distinct.len(), all.len());
}
