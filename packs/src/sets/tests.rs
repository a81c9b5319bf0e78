use image::{
    DynamicImage, GenericImageView, ImageEncoder, Rgb, RgbImage, codecs::jpeg::JpegEncoder,
};
use parlour_rules::sets::Item;
use proptest::prelude::*;
use rust_xlsxwriter::{ExcelDateTime, Format as CellFormat, Workbook};

use super::*;
use crate::Format;

const KAHOOT: [&str; 8] = [
    "",
    "Question - max 120 characters",
    "Answer 1 - max 75 characters",
    "Answer 2 - max 75 characters",
    "Answer 3 - max 75 characters",
    "Answer 4 - max 75 characters",
    "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs",
    "Correct answer(s) - choose at least one",
];

/// Each item as `question|right answers|wrong answers|seconds`, and then each fault.
fn read(file: impl AsRef<[u8]>) -> Vec<String> {
    let preview = preview(file.as_ref()).unwrap();
    let item = |Item { question, label, also_right, wrong, seconds, .. }| {
        let (right, seconds) = ([vec![label], also_right].concat().join("/"), seconds.unwrap_or(0));
        format!("{}|{right}|{}|{seconds}", question.unwrap_or_default(), wrong.join("/"))
    };
    let faults = preview.faults.iter().map(|fault| format!("row {} {}", fault.row, fault.error));
    preview.items.iter().cloned().map(item).chain(faults).collect()
}

#[test]
fn kahoots_template_is_read_as_its_cells_are_shown() {
    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "Notes on another tab").unwrap();
    let sheet = book.add_worksheet();
    sheet.write(1, 1, "Quiz template").unwrap().write(2, 1, "Add questions, and answers").unwrap();
    sheet.write_row(7, 0, KAHOOT).unwrap().write_column(8, 0, 1..100).unwrap();
    sheet.write_row(8, 1, ["Mammals?", "Whale", "Shark", "Bat"]).unwrap();
    // Where the comma is the decimal mark, a typed "1,3" is stored as this number.
    sheet.write_row(8, 6, [20.0, 1.3]).unwrap();
    sheet.write(9, 1, "1 + 2?").unwrap().write_row(9, 2, [4, 3, 2, 1, 5, 2]).unwrap();
    sheet.write(10, 1, "Ice floats").unwrap().write_row(10, 2, [true, false]).unwrap();
    let (day, format) = (ExcelDateTime::from_ymd(1969, 7, 20).unwrap(), CellFormat::new());
    sheet.write(10, 7, 1).unwrap().write(11, 1, "When?").unwrap().write(11, 7, "1, 2").unwrap();
    sheet.write_with_format(11, 2, &day, &format.clone().set_num_format("d mmmm yyyy")).unwrap();
    sheet.write_with_format(11, 3, &day, &format.clone().set_num_format_index(14)).unwrap();
    sheet.write_with_format(11, 4, 0.5, &format.set_num_format_index(9)).unwrap();
    sheet.write_row(12, 1, ["Empty third?", "a", "b", "", "", "", "3"]).unwrap();
    sheet.write_row(13, 1, ["Unmarked?", "a", "b"]).unwrap().write(14, 6, 20).unwrap();
    let expected = [
        "Mammals?|Whale/Bat|Shark|20",
        "1 + 2?|3|4/2/1|5",
        "Ice floats|TRUE|FALSE|0",
        "When?|20 July 1969/1969-07-20|50%|0",
        "row 13 unknown_right_answer",
        "row 14 no_right_answer",
    ];
    assert_eq!(read(book.save_to_buffer().unwrap()), expected);
}

#[test]
fn other_tables_and_plain_lists_are_read() {
    for (file, expected) in [
        (
            "Oak\nAsh, common\nElm\nname\nYew",
            &["|Oak||0", "|Ash, common||0", "|Elm||0", "|name||0", "|Yew||0"][..],
        ),
        ("sep=;\nOur words\n\nWord\nNone\n1,5\n", &["|None||0", "|1,5||0"]),
        (
            "Frage;Antwort;Falsch\nHund?;dog;cat|cow\nKatze?;;\n",
            &["Hund?|dog|cat/cow|0", "row 3 no_label"],
        ),
        ("question,a,b,c,answer\nTwo?,3,1,2,2\nTen?,10,9,8,10", &["Two?|2|3/1|0", "Ten?|10|9/8|0"]),
        (
            "question,A,B,correct,time\nWhich?,x,y,B,20 s\nSlow?,x,y,a,2 min\n,x,y,a,2.0E1\n```",
            &["Which?|y|x|20", "row 3 invalid_seconds", "row 4 no_question"],
        ),
        ("cat\nbird\ndog", &["|cat||0", "|bird||0", "|dog||0"]),
        ("Week three\nWord\ndog", &["|dog||0"]),
        (
            "Question,Correct answer,Option 1,Option 2\n1+1?,2,3,4\n1+0?,1,3,4\n2+2?,4,1,2",
            &["1+1?|2|3/4|0", "1+0?|1|3/4|0", "2+2?|4|1/2|0"],
        ),
        ("Item,Word\n1,cat\n2,dog", &["|cat||0", "|dog||0"]),
        ("Question #,Question text,Answer\n1,Two?,2", &["Two?|2||0"]),
        ("Question,A,B,C,Answer\n1+1?,2,3,4,2", &["1+1?|2|3/4|0"]),
        (
            "Question,Answer 1,Answer 2,Correct\n1+1?,2,3,2\n1+0?,1,3,1",
            &["1+0?|1|3|0", "row 2 ambiguous_right_answer"],
        ),
        (
            "Question,Correct answer,Option 1,Option 2\nHund?,dog,cat,cow\n1+1?,2,3,4",
            &["Hund?|dog|cat/cow|0", "1+1?|2|3/4|0"],
        ),
        (
            "question,answer\nOne, two?,3\n\"Open,4\nLost,5\n",
            &["row 2 too_many_cells", "row 3 open_quote"],
        ),
    ] {
        assert_eq!(read(file), expected, "{file}");
    }
    let too_many = "word\n".to_owned() + &"oak\n".repeat(2001);
    for (file, code) in [
        ("Hund,dog\nKatze,cat", "no_headings"),
        ("label\n", "no_items"),
        (&too_many, "too_many_items"),
        ("", "unreadable_sheet"),
    ] {
        assert_eq!(preview(file.as_bytes()).unwrap_err().code, code);
    }
}

fn any_item() -> impl Strategy<Value = Item> {
    let text = || "[-=+@'\",;|é0a ]{0,4}[07a]";
    let (question, wrong) = (prop::option::of(text()), prop::collection::vec(text(), 0..4));
    (text(), question, wrong, prop::option::of(5..=300_u16)).prop_map(
        |(label, question, wrong, seconds)| {
            Item { label, question, wrong, seconds, ..Item::default() }.checked().unwrap()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_export_holds_no_formula_and_imports_as_the_same_items(items in prop::collection::vec(any_item(), 1..5)) {
        let csv = to_csv(&items).unwrap();
        for row in csv::Reader::from_reader(&csv[..]).records() {
            prop_assert!(row.unwrap().iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
        }
        prop_assert_eq!(&preview(&csv).unwrap().items, &items);
        prop_assert_eq!(&preview(&to_xlsx(&items).unwrap()).unwrap().items, &items);
    }
}

/// A photo that was taken on its side: red on the left as it is stored, and on top as it is shown.
fn phone_photo(width: u32, height: u32) -> Vec<u8> {
    let pixels =
        RgbImage::from_fn(width, height, |x, _| Rgb([if x < width / 2 { 255 } else { 0 }, 0, 0]));
    let exif = b"MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\x0052.37N 4.89E";
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    DynamicImage::from(pixels).write_with_encoder(encoder).unwrap();
    file
}

#[test]
fn a_photo_is_scaled_down_turned_upright_and_loses_its_place() {
    let has_place = |file: &[u8]| file.windows(6).any(|bytes| bytes == b"52.37N");
    for (taken, stored) in [((3200, 200), (100, 1600)), ((64, 32), (32, 64))] {
        let photo = phone_photo(taken.0, taken.1);
        let (format, file) = prepare_upload(&photo).unwrap();
        let picture = image::load_from_memory(&file).unwrap();
        assert_eq!((format, picture.dimensions()), (Format::Jpeg, stored));
        assert!(picture.get_pixel(0, 0)[0] > 200 && picture.get_pixel(0, stored.1 - 1)[0] < 50);
        assert!(has_place(&photo) && !has_place(&file));
    }
}

#[test]
fn only_pictures_and_sounds_are_taken() {
    let (format, sound) = prepare_upload(include_bytes!("../../fixtures/tagged.mp3")).unwrap();
    assert!(format == Format::Mp3 && !sound.windows(10).any(|bytes| bytes == b"Secretbird"));
    let mut huge = phone_photo(16, 16);
    let frame = huge.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    huge[frame + 5..frame + 9].copy_from_slice(&[0x30, 0, 0x30, 0]);
    for (file, code) in [
        (&b"<svg onload='alert(1)'/>"[..], "unsupported_file"),
        (include_bytes!("../../fixtures/tagged.mp4"), "unsupported_file"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "unsupported_file"),
        (&phone_photo(64, 32)[..300], "damaged_file"),
        (&huge, "too_many_pixels"),
    ] {
        assert_eq!(prepare_upload(file).unwrap_err().code, code);
    }
}
