//! Every parser, fed arbitrary bytes, with what it reads then put to use. None may panic.
//!
//! The test suite feeds them seeded mutations of real input, and `tests/fuzz` runs libFuzzer.

mod links;

use std::time::Duration;

use super::self_play::new_host;
use crate::base::journal::{self, Kind};
use crate::base::{GameKind, Name, Pace, Time, millis, seconds, text};
use crate::client::Client;
use crate::client::replay::Replay;
use crate::games::{GameConfig, Model};
use crate::host::options::{CLOCK, PACE};
use crate::host::room::{Origin, Role};
use crate::host::roster::Roster;
use crate::host::{Clock, Host, Options};
use crate::pictures::{Builtin, sheet};
use crate::runner::plan::Entrant;
use crate::server::save::Saved;
use crate::term::decoder::{Decoder, TerminalEvent};
use crate::term::{Abilities, Depth, Frame, Input, Key, RawInput, Rect, Scheme, TextField, Theme};
use crate::ui::game_screen::{GameScreen, Scene};
use crate::ui::playback::Control;
use crate::ui::sense::SenseScreen;
use crate::ui::series::drawing::DrawingScreen;
use crate::ui::wars::WarsScreen;
use crate::ui::{HostingInfo, Preference, Settings};
use crate::wars::options::GOAL;
use crate::wire::series::CurrentGame;
use crate::wire::{Activity, Advert, Events};

pub struct Target {
    pub name: &'static str,
    pub feed: fn(&[u8]),
    /// Real input to start from.
    pub samples: &'static [&'static str],
}

const SENSE_EVENTS: &str = "host:1:sense\nconnected:true\npic:1:8000000000000000000000000:one\n\
    pic:2:c000000000000000000000000:two\ncoach\nuser:a:busy\nuser:b:away\nwatcher:w:1\nj:a\n\
    game:a,b,c\npicked:a\np:1\n\
    turn:a\nclock:9\naway:b:120\nshot:a:B1:-10\nturn:b\nout:c:found:b:1\nchat:b:hi\nerr:turn:no\n\
    out:b:wrong\nhas:a:1\n\
    has:b:2\nscore:a:1\nwon:a\nready:b\ngame:b,a\npicked:a\nturn:a\nout:b:left\n";
const WARS_EVENTS: &str = "host:1:wars\nconnected:true:A1:A:1\nrules:turns:300\nround:1:3s40p9h\n\
    near:A1\n\
    ship:a:A1:A:1:e:0:0\nship:b:A1:C:1:w:1:1\ngold:A1:B:2:1\ngauges:100:15:50:50:10:0:0\n\
    board:a:0:0:0:b:5:1:1\nj:a\n\
    map:A1:2:H8:1\nradar\nturn:a:4\nfire:t:A1:A:1:e:2\nhit:A1:C:1:15:b:a\nwarp:A1:C:1\n\
    wreck:A1:C:1:b:shot:a\ngone:b\n\
    treasure:9\ndamage:5:hit\nsec:A1:\x03\x01\0\0\nfollow:b\nwon:a\n";

pub const TARGETS: [Target; 12] = [
    Target {
        name: "requests",
        feed: requests,
        samples: &[
            "0\n0hi:1\n0j:a\n1j:b\n2watch:w\n0new:a,b\n0p:1\n1p:2\n2look:a\n0a:C7\n1a:C7\n\
             0g:b:2\n1g:a:1\n0end\n0again\n\
             1again\n0say:hi\n1leave\n0!\n0back:00000000000000000000000000000001\n1quit\n",
            "1\n0hi:1\n0j:a\n1j:b\n2hi:1\n2watch:w\n2look:b\n0radar\n0m:3\n0r:e\n1f:t\n1s:1\n\
             1m:h\n0v:N14\n0v:u\n0me:l\n\
             0me:v\n0scuttle\n1end\n0pw:x\n0ping\n1with:00000000000000000000000000000001\n1!\n",
            "6\n0hi:2\n0j:a\n1hi:2\n1j:b\n2hi:2\n2j:c\n0sketch:1:8000000000000000000000000:one\n\
             1sketch:2:c000000000000000000000000:two\n0done:1\n1done:1\n2done:1\n1guess:1:2\n\
             2guess:1:1\n0guess:2:1\n0wait:9000\n1reading:1\n0pens\n0drop\n0strike:1:1\n2!\n",
        ],
    },
    Target { name: "events", feed: events, samples: &[SENSE_EVENTS, WARS_EVENTS] },
    Target { name: "sheets", feed: sheets, samples: &[include_str!("../../../images/easy.txt")] },
    Target {
        name: "saves",
        feed: saves,
        samples: &[
            "terms:sense:live::9:0\nhosting:9944:a:127.0.0.1\npassword:x\nnotes:a:a,b:b:1\n\
             seat:a:player:terminal:00000000000000000000000000000001:\n\
             seat:b:player:remote:00000000000000000000000000000002:\n\
             pic:1:8000000000000000000000000:one\npic:2:c000000000000000000000000:two\n\
             table:0:a,b,c:0,1,0\nsit:0:0:a:1:0\n\
             sit:0:1:b:1:1\nmove:0:0:pick:1\nmove:0:1:pick:2\nmove:0:2:pick:2\n\
             move:0:0:attack:B1\nmove:0:1:found:2\n\
             move:0:1:end\nmove:0:0:wrong\nvacate:b\ngone:b",
            "terms:wars:turns:300::0\nseat:a:player:terminal:00000000000000000000000000000001:\n\
             seat:~b:player:hard:00000000000000000000000000000002:\nspace:1:3s40p9h2t\n\
             captain:a:A1:A:1:e:0:100:15:50:50:10:0:0\nturn:a:2\n\
             captain:~b:A1:C:1:w:1:5:1:1:0:0:299:1\ngone:~b",
        ],
    },
    Target {
        name: "recordings",
        feed: recordings,
        samples: &["after:0\npart:w\nevent:host:1:sense\nevent:connected:true\n\
             event:pic:1:8000000000000000000000000:one\n\
             event:pic:2:c000000000000000000000000:two\nevent:watch:w\nafter:900\n\
             event:game:a,b\nevent:turn:a\nafter:5\n\
             event:shot:a:B1:-1\nevent:out:b:wrong\nevent:has:a:1\nevent:won:a\nafter:7\npart:w\n\
             event:host:1:wars\n\
             event:connected:true\nevent:round:1:3s40p\nevent:follow:a\n\
             event:ship:a:A1:A:1:e:0:0\nevent:back"],
    },
    Target {
        name: "discovery",
        feed: discovery,
        samples: &["parlor!1:7:9944:wars:2:0:Ann", "parlor?1                             "],
    },
    Target {
        name: "settings",
        feed: settings,
        samples: &[
            "# mine\nname = \"Ann\"\ntheme = dark\nbell = on # ding\nhosts = den, [::1]:7\n\
             left.up = s\nleft.down = Space\n",
        ],
    },
    Target {
        name: "keys",
        feed: keys,
        samples: &[
            "f\x1b[B\x1bOM\x1bb\x1b\x1b[D:\x1b[1;5C\n\x1b[<0;5;7M\x1b[M !!:\x1b[200~а:b\n\x1b[201~\
             \x1b[2;7R:\x1b]11;rgb:0/0/0\x07\x1b[99;5u\x17\x19\x1b",
        ],
    },
    Target {
        name: "rosters",
        feed: rosters,
        samples: &[
            "name,password,command\nAnn,apple,python3 'a b'\n\"Lee, Mary\",7 pears,\n# Cy\n",
        ],
    },
    Target {
        name: "tls",
        feed: links::tls,
        samples: &["\0\0:\x09\x01:\nhi:2\n", "\x03\x40\x01\n"],
    },
    Target {
        name: "screens",
        feed: links::screens,
        samples: &["size:80:24\ncells:78:2:::1:0:a한\nframe:0:1\nline:bye\nend:1\n\
             terminal:80:24:256:0:0:0\nchar:99\nkey:Enter\ndown:Up\npaste:a:b\nclick:3:4\n"],
    },
    Target {
        name: "entries",
        feed: links::entries,
        samples: &[
            "0\nhi:2\nj:a\np:1\na:A1\nnote:hm\n\ng:~Bolt:1\nwait:50\nleave\n",
            "1\nj:a\nm:3\nf:t\nwait:900\n\nscuttle\nv:u\nsay:hi\nquit\n",
        ],
    },
];

/// Checks that whatever leaves the host can be framed, and holds no control character.
fn drain(host: &mut Host) {
    while let Some(output) = host.poll_output() {
        let mut events = Events::default();
        events.push(&output.bytes);
        while let Some(event) = events.next().map(String::from_utf8_lossy) {
            assert!(
                event.starts_with("sec:")
                    || event.starts_with("uni:")
                    || text::clean(&event) == event,
                "{event:?}"
            );
        }
    }
}

/// The first byte chooses the game. Each further line starts with a byte that chooses one of three
/// connections; `!` breaks it and opens another.
fn requests(input: &[u8]) {
    let choice = usize::from(input.first().copied().unwrap_or(0));
    let (kind, pace) = (GameKind::ALL[choice % 2], Pace::ALL[choice / 2 % 3]);
    let options =
        Options::default().with(&PACE, pace).with(&GOAL, 20).with(&CLOCK, Clock::Seconds(2));
    let config = GameConfig { kind, options };
    let mut host = new_host(&config, Builtin::Easy.pictures(), 1, 1);
    let mut now = Time::START;
    if choice / 6 % 2 == 1 {
        let referee = config.referee(Activity::Drawing, Default::default(), true, 1);
        host.change_game(Activity::Drawing, referee, CurrentGame::default(), now);
    }
    let mut conns = [(); 3].map(|()| host.connect(Origin::Remote, now));
    for line in input.split_inclusive(|&b| b == b'\n').skip(1) {
        let conn = &mut conns[usize::from(line[0]) % 3];
        if line.get(1) == Some(&b'!') {
            host.disconnect(*conn, now);
            *conn = host.connect(Origin::Remote, now);
        } else {
            host.receive(*conn, &line[1..], now);
        }
        now = now + millis(300);
        host.advance(now);
        drain(&mut host);
    }
}

/// Draws the model, before and after each of a few keys that reach its other views.
fn show<S: GameScreen>(mut screen: S, model: &S::Model, keys: &str) {
    let theme = Theme::new(Abilities::new(Depth::Palette, false), Scheme::Auto);
    let scene = Scene {
        people: [model].into_iter().collect(),
        now: Time::START,
        hosting: &HostingInfo::default(),
        settings: &Settings::parse(""),
        theme,
        is_paused: false,
        keys_down: &Default::default(),
        area: Rect::new(0, 0, 80, 23),
    };
    for key in keys.chars() {
        screen.update(&scene);
        screen.tick(&scene, &mut Vec::new());
        screen.draw(&mut Frame::new(80, 23, theme, None), &scene);
        screen.input(&Input::Key(Key::Char(key)), &scene, &mut Vec::new());
    }
}

fn show_any(model: Option<&Model>) {
    match model {
        Some(Model::Sense(model)) => show(SenseScreen::default(), model, "cxv gg."),
        Some(Model::Wars(model)) => show(WarsScreen::default(), model, "xcm."),
        Some(Model::Drawing(model)) => show(DrawingScreen::default(), model, " afxk."),
        None => {}
    }
}

fn events(input: &[u8]) {
    let mut client = Client::new(Name::lenient("a"), Role::Player);
    client.greet();
    for piece in input.chunks(input.len() / 2 + 1) {
        client.receive(piece, Time::START);
        show_any(client.settled_model());
    }
}

fn sheets(input: &[u8]) {
    if let Ok(pictures) = sheet::parse(&text::decode(input)) {
        let set = pictures.into_iter().collect();
        assert_eq!(sheet::parse(&sheet::print(&set)).map(FromIterator::from_iter), Ok(set));
    }
}

/// Both as a file, and as the records of a file whose checksums are right.
fn as_files(kind: Kind, input: &[u8]) -> [Vec<u8>; 2] {
    let records: Vec<_> = String::from_utf8_lossy(input).lines().map(str::to_owned).collect();
    [
        [journal::header(kind).as_bytes(), input].concat(),
        (journal::header(kind) + &journal::entry(&records)).into(),
    ]
}

fn saves(input: &[u8]) {
    for file in as_files(Kind::Save, input) {
        let Ok(saved) = Saved::read(&file) else { continue };
        let mut host = new_host(&saved.heading.config, Default::default(), 1, 100);
        if host.restore(&saved.host_records, Time::START).is_err() {
            continue;
        }
        for token in host
            .room()
            .seats()
            .filter_map(|(_, seat)| seat.token)
            .skip(input.len() % 2)
            .collect::<Vec<_>>()
        {
            let conn = host.connect(Origin::Remote, Time::START);
            host.receive(
                conn,
                format!("hi:1\nback:{token}\nf:p\nm:3\na:A1\nagain\n").as_bytes(),
                Time::START,
            );
        }
        [3, 200].into_iter().for_each(|later| host.advance(Time::START + seconds(later)));
        drain(&mut host);
        host.snapshot();
    }
}

fn recordings(input: &[u8]) {
    for file in as_files(Kind::Recording, input) {
        let Ok(mut replay) = Replay::of(file, Time::START) else { continue };
        for control in [Control::Step, Control::End, Control::StepBack] {
            replay.control(control, Time::START);
            show_any(replay.model());
        }
    }
}

fn discovery(input: &[u8]) {
    let advert = Advert {
        id: 1,
        port: 1,
        kind: GameKind::Wars,
        players: 1,
        password: false,
        name: Name::lenient("a"),
    };
    assert!(advert.answer(input).is_none_or(|answer| answer.len() <= input.len()));
    assert!(
        Advert::parse(input)
            .map(|it| it.to_string())
            .is_none_or(|shown| shown == text::clean(&shown))
    );
}

fn settings(input: &[u8]) {
    let mut settings = Settings::parse(&text::decode(input));
    settings.prefer(&Preference::Host("den".into()));
    assert_eq!(Settings::parse(&settings.text).hosts[0], "den");
}

fn rosters(input: &[u8]) {
    let Ok(roster) = Roster::read(input) else { return };
    for entry in roster.entries() {
        assert!(roster.find(entry.name.as_str()).is_some_and(|it| it.name == entry.name));
        let _ = Entrant::of_student(entry);
    }
}

/// Checks that a terminal's bytes mean the same whole and one by one, and leave the keyboard alive.
fn keys(input: &[u8]) {
    let decode = |read_bytes: usize| {
        let mut decoder = Decoder::default();
        let mut now = Time::START;
        let mut reports = Vec::new();
        for read in input.chunks(read_bytes) {
            now = now + Duration::from_micros(100);
            reports.extend(decoder.advance(now));
            reports.extend(decoder.feed(read, now));
        }
        now = now + seconds(1);
        reports.extend(decoder.advance(now));
        assert_eq!(decoder.feed(b"f", now), [Key::Char('f').into()]);
        reports
    };
    let reports = decode(usize::MAX);
    assert_eq!(decode(1), reports);
    let mut field = TextField::new("", 20);
    for report in reports {
        match report {
            TerminalEvent::RawInput(RawInput::Key(key)) => field.edit(&Input::Key(key)),
            TerminalEvent::RawInput(RawInput::Paste(text)) => field.edit(&Input::Paste(text)),
            _ => continue,
        };
        assert!(field.text().chars().count() <= 20 && !field.text().contains(text::is_control));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::GameRng;

    /// Edits of the kinds that break parsers: fields and lines swapped, doubled, lost or extreme.
    fn mutate(sample: &str, rng: &mut GameRng) -> Vec<u8> {
        const EXTREMES: [&[u8]; 8] = [
            b"",
            b"0",
            b"4294967295",
            b"99999999999999999999",
            b"\xff",
            b"\x1b[2J",
            b"\0\0\n",
            b",",
        ];
        let ending = if rng.percent(50) { b'\n' } else { b':' };
        let mut pieces: Vec<Vec<u8>> = sample
            .as_bytes()
            .split_inclusive(|&b| b == ending || b == b'\n')
            .map(Into::into)
            .collect();
        for _ in 0..=rng.below(4) {
            let (here, there) = (rng.below(pieces.len()), rng.below(pieces.len()));
            match rng.below(4) {
                0 => pieces.swap(here, there),
                1 => pieces.insert(here, pieces[there].clone()),
                2 => pieces[here].clear(),
                _ => pieces[here] = [EXTREMES[rng.below(EXTREMES.len())], &[ending]].concat(),
            }
        }
        pieces.concat()
    }

    #[test]
    fn no_parser_panics_or_passes_on_a_control_character() {
        let mut rng = GameRng::new(1);
        for target in &TARGETS {
            for sample in target.samples {
                println!("{}", target.name);
                (0..150).for_each(|_| (target.feed)(&mutate(sample, &mut rng)));
            }
        }
    }

    #[test]
    fn the_samples_reach_past_the_first_check() {
        for sample in TARGETS[3].samples {
            let [_, file] = as_files(Kind::Save, sample.as_bytes());
            let saved = Saved::read(&file).unwrap();
            let mut host = new_host(&saved.heading.config, Default::default(), 1, 100);
            assert_eq!(host.restore(&saved.host_records, Time::START), Ok(()));
        }
        let [_, file] = as_files(Kind::Recording, TARGETS[4].samples[0].as_bytes());
        assert!(Replay::of(file, Time::START).is_ok());
    }
}
