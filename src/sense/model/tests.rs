use super::*;
use crate::base::Square;
use crate::pictures::Picture;
use crate::sense::position::LoggedMove;

/// What a spectator makes of these events, which have spaces between them.
fn model_after(events: &str) -> Model {
    let mut model = Model::new(RoomView::new("sam".parse().unwrap()));
    let bar = |length| Picture::new("bar", Square::all().take(length).collect());
    model.pictures = (1..=4).map(bar).collect();
    for event in events.split_whitespace() {
        model.apply(event.as_bytes(), Time::START);
    }
    model
}

#[test]
fn a_turn_of_a_chase_is_told_from_the_one_before_although_its_last_mover_has_left() {
    let model = model_after(
        "chase:1:2:a,b,c step:1 probe:a:A1:1 missed:b probe:c:A1:1 step:2 out:c:left probe:a:B1:0",
    );
    let game = model.game.unwrap();
    assert!(matches!(game.last_turn(), [(PlayerId(0), LoggedMove::Attack { .. })]));
}
