//! The screens, on ratatui's test backend.

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode::{
    self, Char, Down, End, Enter, Esc, Left, PageDown, Right, Up,
};
use ratatui::crossterm::event::{
    Event, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::background_solver::SolverStatus;
use super::{Action, App, Editor, Player, Screen};
use crate::conway::{Board, Game, Jump, Square};

struct TestTerminal<A> {
    app: A,
    screen: Screen,
    size: (u16, u16),
}

impl TestTerminal<Player> {
    fn from_game(game: Game) -> Self {
        Self::new(Player::new(game))
    }

    fn list_moves(&self) -> Vec<String> {
        self.app.game.moves().iter().map(ToString::to_string).collect()
    }
}

impl<A: App> TestTerminal<A> {
    fn new(app: A) -> Self {
        Self { app, screen: Screen::default(), size: (80, 10) }
    }

    /// The screen once the solver has answered, without outer spaces.
    fn render_after_solver_finishes(&mut self) -> Vec<String> {
        let is_waiting = |view: super::app::View<'_>| {
            matches!(view.solver_status, Some(SolverStatus::Running(_)))
                || view.message.ends_with("...")
        };
        while is_waiting(self.app.build_view()) {
            self.app.poll_solver();
            std::thread::yield_now();
        }
        let (width, height) = self.size;
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| self.screen.draw_view(&self.app.build_view(), frame)).unwrap();
        let buffer = terminal.backend().buffer();
        let line =
            |y| (0..width).map(|x| buffer[(x, y)].symbol()).collect::<String>().trim().to_owned();
        (0..height).map(line).collect()
    }

    fn send_event(&mut self, event: &Event) {
        if let Some(action) = self.screen.translate_event(event) {
            self.app.handle_action(action);
        }
    }

    fn press_keys(&mut self, keys: &[KeyCode]) -> Vec<String> {
        for &key in keys {
            self.send_event(&Event::Key(key.into()));
        }
        self.render_after_solver_finishes()
    }

    fn click_at(&mut self, column: u16, row: u16) -> Vec<String> {
        let kind = MouseEventKind::Down(MouseButton::Left);
        self.send_event(&Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
        self.render_after_solver_finishes()
    }
}

#[test]
fn first_screen_shows_landings_and_key_help() {
    let expected = [
        "Conway's Soldiers: bring a piece to row 0",
        "0  1  2  3  4  5",
        "0  ·  ·  ·  ·  ·  ·  ◄ goal",
        "1  ·  ·  ·  ·  ·  ·",
        "2  ○  ● [●] ●  ○  ·",
        "3  ·  ·  ·  ●  ·  ·",
        "4  ·  ·  ·  ·  ·  ·",
        "",
        "0 moves made",
        "Enter pick, jump · ? hint · s solvable? · w weights · u undo · r redo · q quit",
    ];
    assert_eq!(TestTerminal::from_game(Game::default()).render_after_solver_finishes(), expected);
}

#[test]
fn keys_pick_jump_undo_and_redo() {
    let mut player = TestTerminal::from_game(Game::default());
    assert_eq!(player.press_keys(&[Enter, Right])[4], "2  ○  ● (●) ● [○] ·");
    assert_eq!(player.press_keys(&[Esc])[4], "2  ○  ● [●] ●  ○  ·");
    assert_eq!(
        player.press_keys(&[Enter, Left, Enter, Char('s')])[8],
        "1 move made · cannot be solved"
    );
    assert_eq!(player.press_keys(&[Char('?')])[7], "No move leads to the goal from here.");
    assert_eq!(player.press_keys(&[Char('u')])[8], "0 moves made · can be solved in 3 moves");
    player.press_keys(&[Char('r')]);
    assert_eq!(player.list_moves(), ["2 2 2 0"]);
    let screen = player.press_keys(&[Char('u'), Right, Down, Enter, Up, Enter, Char('r')]);
    assert_eq!(
        (screen[7].as_str(), player.list_moves()),
        ("There is nothing to redo.", vec!["3 3 1 3".into()])
    );
}

#[test]
fn following_hints_solves_the_puzzle() {
    let mut player = TestTerminal::from_game(Game::default());
    for _ in 0..3 {
        assert!(player.press_keys(&[Char('?')])[7].ends_with("Enter plays it."));
        player.press_keys(&[Enter]);
    }
    assert_eq!(player.press_keys(&[Enter])[7..9], ["The puzzle is solved.", "solved in 3 moves!"]);
}

#[test]
fn illegal_click_names_the_rule() {
    let mut player = TestTerminal::from_game(Game::default());
    player.render_after_solver_finishes();
    player.click_at(39, 5);
    assert_eq!(
        player.click_at(39, 6)[7],
        "No: a piece jumps exactly two squares, along a row or a column."
    );
    player.click_at(39, 5);
    player.click_at(39, 3);
    player.click_at(0, 0);
    assert_eq!(player.list_moves(), ["3 3 1 3"]);
}

#[test]
fn large_board_scrolls_at_any_terminal_size() {
    let mut player =
        TestTerminal::from_game(Game::new(Board::from_fn(200, 200, |square| square.row > 2)));
    let screen = player.press_keys(&[[PageDown, End]; 30].concat());
    assert_eq!(player.app.build_view().cursor, Square::new(199, 199));
    assert!(
        screen[1].ends_with("198 199")
            && screen[6].starts_with("199")
            && screen[6].ends_with("[●]")
    );
    for width in 0..30 {
        for height in 0..8 {
            player.size = (width, height);
            assert_eq!(player.click_at(width / 2, height / 2).len(), usize::from(height));
        }
    }
}

#[test]
fn w_shows_weights_in_both_apps() {
    let screen =
        TestTerminal::from_game(Game::default()).press_keys(&[Char('w'), Enter, Left, Enter]);
    assert_eq!(screen[0], "Conway's Soldiers: a piece on n weighs 1/φ^n, from 0,3");
    assert_eq!(screen[4], "2 [●5] ·4  ·3  ●2  ·3  ·4");
    assert_eq!(screen[8], "1 move made · weight 0.7082, the jump lost weight");
    assert!(
        TestTerminal::new(Editor::new(Game::default(), 0).unwrap()).press_keys(&[Char('w')])[2]
            .contains("·1  ·0  ·1")
    );
}

#[test]
fn editor_rejects_a_board_whose_file_would_be_too_large() {
    let mut editor = Editor::new(Game::default(), (32 << 20) - 40).unwrap();
    assert!(!editor.handle_action(Action::Resize(super::app::Edge::Bottom, 1)));
    assert!(editor.build_view().message.contains("32 MiB"));
}

#[test]
fn q_and_control_c_quit() {
    for key in [KeyEvent::from(Char('q')), KeyEvent::new(Char('c'), KeyModifiers::CONTROL)] {
        assert!(matches!(Screen::default().translate_event(&Event::Key(key)), Some(Action::Quit)));
    }
}

#[test]
fn resumed_game_keeps_target_and_undo_history() {
    let mut game = Game::default().with_target(Square::new(1, 3)).unwrap();
    game.make_move(Jump::new([2, 2, 2, 0])).unwrap();
    let mut player = TestTerminal::from_game(game);
    let screen = player.press_keys(&[Char('s')]);
    assert_eq!(screen[0], "Conway's Soldiers: bring a piece to 1,3");
    assert_eq!(screen[3], "1  ·  ·  ·  ◇  ·  ·  ◄ goal");
    assert_eq!(screen[8], "1 move made · can be solved in 1 more move");
    assert_eq!(player.press_keys(&[Char('u'), Char('s')])[8], "0 moves made");
    assert_eq!(*player.app.game.board(), Board::default());
}

#[test]
fn the_editor_places_pieces_resizes_and_undoes() {
    let mut terminal = TestTerminal::new(Editor::new(Game::default(), 0).unwrap());
    let file = |terminal: &TestTerminal<Editor>| terminal.app.game.board().file().to_string();
    assert_eq!(
        terminal.render_after_solver_finishes()[8],
        "4 pieces · weight 1.0000 · can be solved in 3 moves"
    );
    assert_eq!(terminal.press_keys(&[Char(' ')])[8], "3 pieces · weight 0.8541 · cannot be solved");
    assert_eq!(terminal.click_at(39, 3)[8], "4 pieces · weight 1.4721 · can be solved in 1 move");
    terminal.press_keys(&"<<<-]]+>".chars().map(Char).collect::<Vec<_>>());
    assert_eq!(file(&terminal), "4 7\n....\n....\n....\n....\n..X.\n....\n....\n");
    assert_eq!(terminal.press_keys(&[Char('u'); 11])[7], "No: there is nothing to undo.");
    assert_eq!(terminal.app.game, Game::default());
    assert!(
        terminal.press_keys(&[[Char('<'); 6], [Char('['); 6]].concat())[7]
            .starts_with("No: a board has")
    );
    assert_eq!(file(&terminal), "1 1\n.\n");
}

#[test]
fn the_editor_keeps_the_target_on_the_board() {
    let mut terminal = TestTerminal::new(
        Editor::new(Game::default().with_target(Square::new(0, 5)).unwrap(), 0).unwrap(),
    );
    for key in ['<', '['] {
        assert_eq!(
            terminal.press_keys(&[Char(key)])[7],
            "No: the target has to stay on the board."
        );
    }
    assert!(terminal.press_keys(&[Char('-'), Char(']')])[0].ends_with("to 1,5"));
}
