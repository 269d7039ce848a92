//! The rules, and the end of a game, in words. Every front end says these.

mod target;

use target::Target;

use super::Notation;
use crate::base::numbers::counted;
use crate::game::{
    Board, Cell, END, Figure, Game, Kind, Model, Offers, Player, Position, Role, Scoring, Status,
    Winner,
};

impl Game {
    /// The rules as they are told to `player`. They are the same text for both where the game is fair.
    ///
    /// ```
    /// let game: simtb::Game = "maker-breaker:K5:C4".parse()?;
    /// assert_eq!(
    ///     game.goal(simtb::Player::Second),
    ///     "Take one edge a turn. As Breaker, stop Maker from completing a 4-cycle: you win if the board fills up first."
    /// );
    /// # Ok::<(), simtb::Error>(())
    /// ```
    pub fn goal(&self, player: Player) -> String {
        let unit = self.unit();
        let target = Target::of(self, self.only_holder().unwrap_or(player)).any;
        let mut text = match self.kind() {
            Kind::Race | Kind::Avoidance | Kind::Scoring(_) => {
                format!("{} {}", self.pace(player), self.aim(player))
            }
            Kind::OneColour => format!(
                "Take one {unit} a turn, in the one colour that both players share. Whoever completes {target} {}, and whoever has no {unit} to take loses.",
                if self.completing_wins() {
                    "wins"
                } else {
                    "loses"
                }
            ),
            Kind::Monotone(bias) => format!(
                "Take at least {} a turn, or all that are left, and then play `{END}`. {}",
                counted(bias[player as usize] as u64, unit, &format!("{unit}s")),
                self.aim(player)
            ),
            Kind::Offers(offers) => self.rules_of_offers(offers, player, &target),
            Kind::Length(min) => self.rules_of_length(player == min, &target),
        };
        if *self.figure() == Figure::Torus {
            text += " Opposite sides of the board are joined.";
        }
        if matches!(self.board(), Board::Grid { sides } if sides.iter().filter(|&&side| side > 1).count() > 2)
            && target.ends_with("in a row")
        {
            text += " A line may lie in one layer, or cross the layers.";
        }
        text
    }

    /// The rows of each polyomino that the rules name.
    pub(crate) fn shapes(&self) -> Vec<String> {
        let mut shapes = Player::BOTH
            .map(|player| Target::of(self, player).shapes)
            .concat();
        shapes.sort_unstable();
        shapes.dedup();
        shapes
    }

    /// Who won and why, unless the game goes on. It says "you" to the `reader`.
    ///
    /// ```
    /// use simtb::{Game, Player};
    ///
    /// let game: Game = "sim".parse()?;
    /// let (position, last) = (game.position("46 12 56 13 45")?, game.notation().parse_cells("45")?[0]);
    /// assert_eq!(
    ///     game.ending(position, Some(last), Some(Player::First), game.notation()).unwrap(),
    ///     "You lost: 4-5 completed your triangle 4-5-6."
    /// );
    /// # Ok::<(), simtb::Error>(())
    /// ```
    pub fn ending(
        &self,
        position: Position,
        last_move: Option<Cell>,
        reader: Option<Player>,
        notation: Notation,
    ) -> Option<String> {
        let Status::Finished(winner) = self.status(position) else {
            return None;
        };
        if self.has_length() {
            return Some(format!(
                "No move is left: the game lasted {}.",
                counted(position.ply() as u64, "move", "moves")
            ));
        }
        let result = match (winner.player(), reader) {
            (None, _) => "A draw".to_owned(),
            (Some(player), Some(reader)) => if player == reader {
                "You won"
            } else {
                "You lost"
            }
            .to_owned(),
            (Some(player), None) => {
                format!("{} won", self.title(player)).replacen("the ", "The ", 1)
            }
        };
        let who = |player| {
            if reader == Some(player) {
                "you".to_owned()
            } else {
                self.title(player)
            }
        };
        let cause = if let Some(completer) = self.completer(position) {
            let target = Target::of(self, completer);
            let set = self
                .complete_sets(completer, self.held(position, completer))
                .next()?;
            let named = target.instance(notation, set);
            match last_move.filter(|cell| set.has(cell.index())) {
                Some(cell) => {
                    let whose = if reader == Some(completer) {
                        "your".to_owned()
                    } else {
                        who(completer) + "'s"
                    };
                    let cell = notation.cell_name(cell);
                    match self.kind().has_one_colour() {
                        true => format!("{} completed the {named} with {cell}", who(completer)),
                        false => format!("{cell} completed {whose} {named}"),
                    }
                }
                None => format!("{} completed the {named}", who(completer)),
            }
        } else if let Some([first, second]) = self.scores(position) {
            format!(
                "{} scored {first}, and {} scored {second}",
                who(Player::First),
                who(Player::Second)
            )
        } else if self.kind().has_one_colour() {
            format!(
                "{} had no {} to take",
                who(Model::last_to_move(self.turns()).opponent()),
                self.unit()
            )
        } else {
            let holder = self.only_holder();
            let targets = Player::BOTH.map(|player| Target::of(self, holder.unwrap_or(player)).any);
            let target = if targets[0] == targets[1] {
                &targets[0]
            } else {
                "their target"
            };
            let nobody = holder.map_or("nobody completed".to_owned(), |holder| {
                who(holder) + " did not complete"
            });
            let end = if self.fills_board() {
                "the board is full"
            } else {
                "the turns have run out"
            };
            format!("{end}, and {nobody} {target}")
        };
        Some(format!("{result}: {cause}."))
    }

    /// A player, in the middle of a sentence.
    pub(crate) fn title(&self, player: Player) -> String {
        self.role(player)
            .map_or_else(|| format!("the {player} player"), Role::title)
    }

    fn fills_board(&self) -> bool {
        self.turns() == self.model().cells
    }

    fn unit(&self) -> &'static str {
        if matches!(self.board(), Board::Graph { .. }) {
            "edge"
        } else {
            "cell"
        }
    }

    fn rules_of_length(&self, is_min: bool, target: &str) -> String {
        let rule = match self.model().goal.meeter() {
            Some(_) => format!(
                "Each move must bring them nearer to {target}, and the game ends when they are that."
            ),
            None => {
                format!("No move may complete {target}, and the game ends when every move would.")
            }
        };
        let aim = if is_min {
            "As Min, end it in as few moves as you can."
        } else {
            "As Max, make it last."
        };
        format!(
            "Take one {} a turn, into the cells that both players share. {rule} {aim}",
            self.unit()
        )
    }

    fn rules_of_offers(&self, offers: Offers, player: Player, target: &str) -> String {
        let unit = self.unit();
        let most = offers.most;
        let round = match offers.are_exact() {
            true => format!(
                "Waiter offers {most} free {unit}s, one by one. Client keeps one, and Waiter the rest and any that are too few to offer."
            ),
            false => format!(
                "Waiter offers from 1 to {most} free {unit}s, one by one, and plays `{END}` to offer fewer. Client keeps one, and Waiter the rest."
            ),
        };
        let task = match (offers.are_exact(), player == offers.waiter) {
            (true, true) => format!("As Waiter, force Client to complete {target}: you lose"),
            (true, false) => format!("As Client, do not complete {target}: you win"),
            (false, true) => format!("As Waiter, stop Client from completing {target}: you win"),
            (false, false) => format!("As Client, complete {target} to win: you lose"),
        };
        format!("{round} {task} if the board fills up first.")
    }

    fn pace(&self, player: Player) -> String {
        let unit = self.unit();
        let turns: Vec<&[Player]> = self.movers().chunk_by(|a, b| a == b).collect();
        let own = || {
            turns
                .iter()
                .filter(|turn| turn[0] == player)
                .map(|turn| turn.len())
        };
        let usual = own().next().unwrap_or(1);
        // The last turn of all can be cut short.
        let is_odd = |(at, turn): (usize, &&[Player])| {
            turn[0] == player && (turn.len() > usual || turn.len() < usual && at + 1 < turns.len())
        };
        let mut pace = if turns.iter().enumerate().any(is_odd) {
            format!(
                "Your turns take {} {unit}s.",
                own()
                    .map(|count| count.to_string())
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        } else if usual == 1 {
            format!("Take one {unit} a turn.")
        } else {
            format!("Take {usual} {unit}s a turn.")
        };
        if player == Player::First && self.model().restricts_first_move() {
            pace += " Only some cells are open to your first move.";
        }

        pace
    }

    fn aim(&self, player: Player) -> String {
        let [own, theirs] = [player, player.opponent()].map(|player| Target::of(self, player).any);
        if let Some(scoring) = self.ending_rule().scoring() {
            let score = match scoring {
                Scoring::Sets => {
                    format!("You score a point whenever you complete {own} in your own colour")
                }
                Scoring::Clique => {
                    "Your score is the number of vertices of the largest clique in your colour"
                        .into()
                }
                Scoring::Degree => {
                    "Your score is the most edges of your colour that meet at one vertex".into()
                }
            };
            let margin = self.margin(player);
            let other = self.title(player.opponent());
            return match self.role(player) {
                _ if self.can_be_drawn() => {
                    format!(
                        "{score}. When the board is full the higher score wins, and equal scores draw."
                    )
                }
                Some(Role::Maker) => {
                    format!(
                        "{score}. As Maker, you win if you have {margin} or more when the board is full."
                    )
                }
                Some(_) => format!(
                    "{other} scores a point for completing {theirs}. As Breaker, you win if {other} has fewer than {} when the board is full.",
                    1 - margin
                ),
                None => format!(
                    "{score}. You win if, when the board is full, your score less that of {other} is {margin} or more. Otherwise you lose."
                ),
            };
        }
        if let Some(role) = self
            .role(player)
            .filter(|_| self.breaker_with_goal().is_some())
        {
            let other = self.title(player.opponent());
            return format!(
                "As {}, complete {own} in your own colour to win. You lose if {other} completes {theirs}. One of the two always happens.",
                role.title()
            );
        }
        let end = if self.fills_board() {
            "the board fills up"
        } else {
            "the turns run out"
        };
        let result = match self.out_of_turns() {
            Winner::Draw => "it is a draw",
            winner if winner == player.into() => "you win",
            _ => "you lose",
        };
        let otherwise = format!("{result} if {end} first");
        let other = self.title(player.opponent());
        let task = match (
            self.only_holder().map(|holder| holder == player),
            self.completing_wins(),
        ) {
            _ if Player::BOTH
                .into_iter()
                .all(|player| !self.has_sets(player)) =>
            {
                return format!("This board has no set to complete, so {result} when {end}.");
            }
            (Some(true), true) => format!("complete {own} in your own colour to win"),
            (Some(true), false) => format!("do not complete {own} in your own colour, or you lose"),
            (Some(false), true) if matches!(self.figure(), Figure::Hex { .. }) => {
                format!(
                    "join the left and right sides, which stops {other} from completing {theirs}"
                )
            }
            (Some(false), true) => format!("stop {other} from completing {theirs}"),
            (Some(false), false) => format!("force {other} to complete {theirs}"),
            (None, wins) => {
                let (verb, verbs) = if wins {
                    ("win", "wins")
                } else {
                    ("lose", "loses")
                };
                let task = match own == theirs {
                    true => format!("Whoever first completes {own} in their own colour {verbs}"),
                    false => format!(
                        "You {verb} by completing {own} in your own colour, and {other} by {theirs}"
                    ),
                };
                return match self.is_never_filled() {
                    true => format!("{task}. That always happens, so there are no draws."),
                    false => format!("{task}. If {end} first, {result}."),
                };
            }
        };
        match self.role(player) {
            Some(role) => format!("As {}, {task}: {otherwise}.", role.title()),
            None => format!("You must {}: {otherwise}.", task.trim_start_matches("do ")),
        }
    }
}
