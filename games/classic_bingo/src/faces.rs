//! What a number looks like on a card or a board: itself, or the item that it stands for.

use leptos::prelude::*;
use parlour_rules::{
    RoomId,
    classic_bingo::{Items, Label, Style},
};
use parlour_ui::text;

#[derive(Clone)]
pub(crate) struct Faces {
    pub items: Option<Items>,
    /// What goes before and after an item's number in the address of its picture.
    pictures: Option<(String, String)>,
}

impl Faces {
    /// For a room that has closed, and no longer has its pictures.
    pub fn without_pictures(items: Option<Items>) -> Self {
        Self { items, pictures: None }
    }

    pub fn with_pictures(items: Option<Items>, before: String, after: String) -> Self {
        let has_pictures = items.as_ref().is_some_and(|items| items.style == Style::Pictures);
        Self { items, pictures: has_pictures.then_some((before, after)) }
    }

    pub fn in_room(items: Option<Items>, room: RoomId) -> Self {
        Self::with_pictures(items, format!("/api/rooms/{room}/pictures/"), String::new())
    }

    pub fn style(&self) -> Option<Style> {
        self.items.as_ref().map(|items| items.style)
    }

    pub fn item(&self, number: u8) -> Option<&Label> {
        self.items.as_ref()?.get(number)
    }

    pub fn name(&self, number: u8) -> String {
        self.item(number).map_or_else(|| number.to_string(), |item| item.label.clone())
    }

    pub fn picture(&self, number: u8) -> Option<String> {
        self.pictures.as_ref().map(|(before, after)| format!("{before}{number}{after}"))
    }

    pub fn face(&self, number: u8) -> AnyView {
        let Some(name) = self.item(number).map(|item| item.label.clone()) else {
            return number.into_any();
        };
        let picture = self.picture(number).map(|src| view! { <img src=src alt="" /> });
        view! { <span class="face" style=fit(&name)>{picture} <bdi>{name.clone()}</bdi></span> }
            .into_any()
    }

    /// Who made the pictures or the sounds, if anyone is named.
    pub fn credits(&self) -> Option<AnyView> {
        let line = |item: &Label| {
            let credit = item.credit.as_ref()?;
            Some(
                view! { <li>{text!("classic_bingo.items.credit", label = item.label, credit = credit)}</li> },
            )
        };
        let lines = Vec::from_iter(self.items.as_ref()?.labels.iter().filter_map(line));
        (!lines.is_empty()).then(|| view! { <ul class="small soft">{lines}</ul> }.into_any())
    }
}

/// Tells the stylesheet how many average letters a line must hold, so that all the lines fit in a
/// square. Only a word that would otherwise be too small to read breaks.
pub(crate) fn fit(label: &str) -> String {
    let tenths = |letter: char| match letter {
        'f' | 'i' | 'j' | 'l' | 'r' | 't' | ' ' => 7,
        'm' | 'w' | 'M' | 'W' => 16,
        // The scripts of East Asia, and emoji.
        '\u{2e80}'.. => 20,
        'A'..='Z' | '\u{100}'.. => 13,
        _ => 10,
    };
    let width = |text: &str| text.chars().map(tenths).sum::<usize>().div_ceil(10).max(1);
    let longest_word = label.split([' ', '-']).map(width).max().unwrap_or(1).min(12);
    let length = width(label);
    format!("--letters:{};--length:{length}", longest_word.max((4 * length).isqrt()))
}
