use crate::fixture::*;
use proptest::prelude::*;
use sloshbox::Scenario;

fn front_door() -> Scenario {
    Scenario::read("scene:4-9-3").unwrap()
}

#[test]
fn a_typical_row_takes_under_100_letters_and_digits() {
    for scene in ["4-9-3", "naphtha-left-only", "crude-ledge", "water-film"] {
        let mut scenario = Scenario::read(format!("scene:{scene}")).unwrap();
        scenario.set_title("A title of this size").unwrap();
        let token = scenario.to_token();
        assert!(token.len() < 100 && token.chars().all(|c| c.is_ascii_alphanumeric()), "{token}");
    }
}

#[test]
fn a_drawn_32_by_32_build_takes_under_1000() {
    use sloshbox_kit::{Area, Edit, Shape, Spot};
    let mut scenario =
        Scenario::read(serde_json::json!({"map": vec!["o2:1.8 ".repeat(32); 32]}).to_string())
            .unwrap();
    for n in 0..30 {
        let with = ["Granite", "#", "~", "crude:400", "airflow"][n as usize % 5].to_owned();
        let (x, y) = (n * 7 % 29, n * 11 % 27);
        let shape = match n % 2 {
            0 => Shape::Rectangle(Area::new(x, y, 6, 3)),
            _ => Shape::Stroke { points: vec![Spot::new(x, y), Spot::new(y, x)], size: 1 },
        };
        scenario.edit(if n < 24 { 0 } else { n as u32 }, &Edit::Paint { shape, with }).unwrap();
    }
    assert!(scenario.to_token().len() < 1000, "{}", scenario.to_token().len());
}

#[test]
fn a_link_survives_what_forums_do_to_it() {
    let token = front_door().to_token();
    let (head, tail) = token.split_at(30);
    for mangled in [
        format!("https://example.org/sloshbox/#{token}"),
        format!("<https://example.org/?utm_source=x&a=b#{token}>."),
        format!("https://example.org/%23{token}"),
        format!("https://example.org/#{token}?utm_source=forum&fbclid=abc"),
        format!("[see this](https://example.org/#{token}), it is odd"),
        format!("https://example.org/\\#{head}\\{tail}!"),
        format!("https://example.org/#{head}\r\n> {tail} and then press Step"),
        format!("https://example.org/#{head}%20{tail}%3E"),
        format!("Reply #3: see https://example.org/#{token} and bug #12"),
        format!("Re: #3, try #{token}"),
        format!("https://forum.example.org/t/7#post3 has https://example.org/#{token}"),
        format!("https://example.org/?utm_source={{site}}#{token}"),
        format!("\u{feff} {head}\u{200b}{tail}\n"),
    ] {
        assert_eq!(
            Scenario::read(&mangled).map(|read| read.to_token()),
            Ok(token.clone()),
            "{mangled}"
        );
    }
}

#[test]
fn any_scenes_name_survives_what_follows_it() {
    for name in
        sloshbox::gallery::list().iter().map(|scene| scene.name).step_by(9).chain(["airlock"])
    {
        let title = Scenario::read(format!("scene:{name}")).unwrap().title().to_owned();
        for mangled in [
            format!("#scene:{name}?utm_source=x"),
            format!("Reply #3: see https://example.org/%23scene:{name}, and press Step"),
        ] {
            assert_eq!(Scenario::read(&mangled).expect(&mangled).title(), title);
        }
    }
}

#[test]
fn a_post_is_told_of_its_links_fault_and_of_a_second_link() {
    let token = front_door().to_token();
    let cut = refusal(format!("Reply #3: see https://example.org/#{}", &token[..30]));
    assert!(cut.contains("only 30 of its"), "{cut}");
    let other = Scenario::read("scene:airlock").unwrap().to_token();
    let notices = |second: &str| {
        let post = format!("[https://example.org/#{token}](https://example.org/#{second})");
        Scenario::read(post).unwrap().notices().len()
    };
    assert_eq!([notices(&token), notices(&other)], [0, 1]);
}

#[test]
fn every_cut_is_reported_as_one() {
    let token = front_door().to_token();
    for length in 1..token.len() {
        assert!(refusal(&token[..length]).contains("cut short"), "{length}");
    }
}

#[test]
fn no_wrong_character_opens_as_a_scene() {
    let token = front_door().to_token();
    for (at, right) in token.char_indices() {
        for wrong in ('0'..='z').filter(|c| c.is_ascii_alphanumeric() && *c != right) {
            let message = refusal(format!("{}{wrong}{}", &token[..at], &token[at + 1..]));
            assert!(message.contains("damaged") || message.contains("cut short"), "{message}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn links_and_files_round_trip(file in scenario_file()) {
        let scenario = Scenario::read(&file).unwrap();
        let reopened = Scenario::read(scenario.to_token()).unwrap();
        prop_assert_eq!(&reopened.to_file(), &file);
        prop_assert_eq!(hash_at(&reopened, 100), hash_at(&scenario, 100));
    }
}
