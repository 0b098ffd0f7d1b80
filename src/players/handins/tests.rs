//! Classes as they are downloaded.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

const PLAYER: &[u8] = b"class Mine implements Connect4Interface {}";

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn zipped(files: Files) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn folder(files: Files) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (path, bytes) in files {
        let path = root.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    root
}

/// A line for each hand-in: its name, and its files as handed in, the entry first, or else its reason.
fn summary(class: &[HandIn]) -> Vec<String> {
    let line = |hand_in: &HandIn| {
        let mut files = hand_in.files.clone();
        files.sort_by_key(|file| (Some(file) != hand_in.entry.as_ref(), file.name.clone()));
        assert!(files.iter().all(|file| file.path.is_file()));
        let files: Vec<_> = files.into_iter().map(|file| file.handed_in).collect();
        let rest = hand_in.reason.clone().unwrap_or(files.join(" "));
        format!("{}: {rest}", hand_in.name)
    };
    class.iter().map(line).collect()
}

/// The class in `files`, which must be the same as a folder, as a zip, and as a zip of a folder.
fn class_of(files: Files) -> Vec<HandIn> {
    let wrapped: Vec<_> = files
        .iter()
        .map(|(name, _)| format!("all/{name}"))
        .collect();
    let wrapped = wrapped.iter().zip(files);
    let wrapped: Vec<_> = wrapped.map(|(name, file)| (&name[..], file.1)).collect();
    let zips = folder(&[("a.zip", &zipped(files)), ("b.ZIP", &zipped(&wrapped))]);
    let class = find_class(&zips.path().join("a.zip")).unwrap();
    for other in [folder(files).path(), &zips.path().join("b.ZIP")] {
        assert_eq!(summary(&find_class(other).unwrap()), summary(&class));
    }
    class
}

#[test]
fn a_canvas_download_is_grouped_by_submitter() {
    let inner = zipped(&[("src\\c4Group6.java", PLAYER)]);
    let class = class_of(&[
        ("ann_1_1_Helper.java", b""),
        ("ann_1_2_c4Group1.java", PLAYER),
        ("ann_1_3_info1.txt", b""),
        ("bo_1004_999_c4Group4.java", PLAYER),
        ("bo_LATE_1004_55504_c4Group4-1.java", PLAYER),
        ("bo_1004_1000_Helper.java.txt", b""),
        ("cy_1005_7_report.pdf", b""),
        ("di_1006_8_hw.zip", &zipped(&[("again.zip", &inner)])),
        ("ed_1007_text.html", b""),
        ("flo_1008_9_myln-2.M", b""),
        ("flo_1008_10_find_best_place.m-1.txt", b""),
        ("flo_1009_11_myLn.m", b""),
        ("__MACOSX/._ann_1_2_c4Group1.java", b""),
    ]);
    assert_eq!(
        summary(&class),
        [
            "cy: it holds no .m or .java file, only report.pdf",
            "ed: it holds no .m or .java file, only text.html",
            "flo (1008): flo_1008_10_find_best_place.m-1.txt flo_1008_9_myln-2.M",
            "flo (1009): flo_1009_11_myLn.m",
            "Group1: ann_1_2_c4Group1.java ann_1_1_Helper.java ann_1_3_info1.txt",
            "Group4: bo_LATE_1004_55504_c4Group4-1.java bo_1004_1000_Helper.java.txt",
            "Group6: c4Group6.java",
        ]
    );
    let names = class[2].files.iter().map(|file| &file.name);
    assert!(names.eq(["find_best_place.m", "myLn.m"]));
    assert_eq!(class[5].submitter, "bo");
    assert_eq!(
        class[5].notes,
        [
            "handed in late",
            "bo_LATE_1004_55504_c4Group4-1.java is taken, and not bo_1004_999_c4Group4.java"
        ]
    );
}

#[test]
fn a_moodle_download_is_grouped_by_submitter() {
    let class = class_of(&[
        ("Ann Lée_7001_assignsubmission_file/myLn.m", b""),
        ("Ann Lée_7001_assignsubmission_file/myLn (1).m", b""),
        ("Ann Lée_7001_assignsubmission_onlinetext/text.html", b""),
        ("Bo_7002_assignsubmission_file_/hw/try_fit.m", b""),
        ("Bo_7002_assignsubmission_file_/hw/try_fit (1).m", b""),
        ("Bo_7002_assignsubmission_file_/hw/lib/turn.m", b""),
        ("Cy_7003_assignsubmission_file_c4Group3.java", PLAYER),
        ("Di_7004_assignsubmission_file/c4Group3.java", PLAYER),
    ]);
    assert_eq!(
        summary(&class),
        [
            "Ann Lée: myLn (1).m",
            "Bo: try_fit.m turn.m",
            "Cy: Cy_7003_assignsubmission_file_c4Group3.java",
            "Di: c4Group3.java",
        ]
    );
}

#[test]
fn folders_and_loose_files_are_told_apart() {
    let class = class_of(&[
        ("group10/hw1/c4Group10.java", b"not even Java"),
        ("group2/hw1/c4Group2.java", PLAYER),
        ("group2/old/c4Group2.java", PLAYER),
        ("group2/hw1/c4Group2Eval.java", b""),
        ("group2/test/Sparring.java", PLAYER),
        ("group_project/ants/c4Group7.java", PLAYER),
        ("group_project/owls/src/Mine.java", PLAYER),
        ("section/ann/v1/myLn.m", b""),
        ("section/ann/v2/myLn.m", b""),
        ("section/ann/plot_1_2_final.png", b""),
        ("section/ann/plot_2_3_final.png", b""),
        ("section/bo/myLn.m", b""),
        ("c4Group-3.java", PLAYER),
        ("c4Group4.JAVA", PLAYER),
        ("c4Group4-1.java", PLAYER),
        ("c4Group4Eval.java", b""),
        ("Board.java", b""),
        ("info4.txt", b""),
        ("info5.txt", b""),
        ("cy.tar", b""),
        ("grades.csv", b""),
    ]);
    assert_eq!(
        summary(&class),
        [
            "ann: myLn.m",
            "bo: myLn.m",
            "cy: it holds no .m or .java file, only cy.tar",
            "group2: c4Group2.java Sparring.java c4Group2Eval.java",
            "Group3: c4Group-3.java Board.java",
            "Group4: c4Group4-1.java Board.java c4Group4Eval.java info4.txt",
            "Group5: it holds no .m or .java file, only info5.txt",
            "Group7: c4Group7.java",
            "group10: c4Group10.java",
            "owls: Mine.java",
        ]
    );
    assert!(class[0].files[0].place.ends_with("v2/myLn.m"));
    assert!(
        class[3]
            .java_entry()
            .unwrap()
            .place
            .ends_with("hw1/c4Group2.java")
    );
}

#[test]
fn numbers_in_a_name_do_not_make_it_an_upload() {
    let uploads = zipped(&[
        ("hw_1_2_all/a_1_1_myLn.m", b""),
        ("hw_1_2_all/b_2_2_myLn.m", b""),
    ]);
    let root = folder(&[
        ("fall_2025_10_class.zip", &uploads),
        ("lee/myLn.m", b""),
        ("lee/turn_1_2_times.m", b""),
    ]);
    let class = find_class(&root.path().join("fall_2025_10_class.zip")).unwrap();
    assert_eq!(summary(&class), ["a: a_1_1_myLn.m", "b: b_2_2_myLn.m"]);
    let files = find_one(&root.path().join("lee")).unwrap().files;
    assert!(
        files
            .iter()
            .map(|file| &file.name)
            .eq(["turn_1_2_times.m", "myLn.m"])
    );
}

#[test]
fn a_bad_zip_costs_its_submitter_alone() {
    let mut deep = zipped(&[("myLn.m", b"")]);
    for _ in 0..4 {
        deep = zipped(&[("in.zip", &deep)]);
    }
    // The size that the directory at a zip's end states for its only file.
    let stating = |name: &str, size: u32| {
        let mut bytes = zipped(&[(name, b"1234")]);
        let at = bytes.windows(4).position(|mark| mark == b"PK\x01\x02");
        bytes[at.unwrap() + 24..][..4].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    let root = folder(&[
        ("a.zip", b"not a zip"),
        ("b.zip", &deep),
        ("c.zip", &stating("in.zip", 200 << 20)),
        ("d.zip", &stating("myLn.m", 5 << 20)),
        ("e.zip", &stating("myLn.m", 2)),
        (
            "f.zip",
            &zipped(&[("../../myLn.m", b""), ("/tmp/x.m", b"")]),
        ),
    ]);
    let class = find_class(root.path()).unwrap();
    let expected = [
        "a: a.zip: it cannot be read as a zip",
        "b: b.zip/in.zip/in.zip/in.zip/in.zip: zips are opened only 4 deep",
        "c: c.zip: it holds more than the limit of 10,000 files or 100 MB",
        "d: d.zip/myLn.m: it is larger than the limit of 4 MB",
        "e: e.zip/myLn.m: it ",
        "f: myLn.m x.m",
    ];
    assert_eq!(class.len(), expected.len());
    for (line, start) in summary(&class).iter().zip(expected) {
        assert!(line.starts_with(start), "{line}");
    }
    let scratch = class[5]._scratch.as_ref().unwrap().path().to_owned();
    let mut files = class[5].files.iter();
    assert!(files.all(|file| file.path.parent() == Some(&scratch)));
    drop(class);
    assert!(!scratch.exists());
}

#[test]
fn one_hand_in_is_a_folder_a_zip_or_a_file() {
    let root = folder(&[
        ("lee/series/myLn.m", b""),
        ("lee/game/c4Group2.java", PLAYER),
        ("lee/game/info2.txt", b""),
        ("lee/game/info3.txt", b""),
        ("flat/a_1_1_myLn.m", b""),
        ("flat/b_2_2_hw.zip", &zipped(&[("try_fit.m", b"")])),
    ]);
    let one = |path| find_one(&root.path().join(path)).map(|one| summary(&[one]).concat());
    for (path, expected) in [
        ("lee", "Group2: c4Group2.java info2.txt info3.txt myLn.m"),
        ("lee/series/myLn.m", "series: myLn.m"),
        ("lee/game/c4Group2.java", "Group2: c4Group2.java info2.txt"),
        ("flat/a_1_1_myLn.m", "a: a_1_1_myLn.m"),
        ("flat/b_2_2_hw.zip", "b: try_fit.m"),
    ] {
        assert_eq!(one(path).unwrap(), expected);
    }
    assert!(one("flat").unwrap_err().cause.contains("2 submitters"));
}

#[cfg(unix)]
#[test]
fn a_link_at_the_top_is_followed_unless_it_leads_to_a_known_folder() {
    let root = folder(&[
        ("class/group1/Mine.java", PLAYER),
        ("elsewhere/Mine.java", PLAYER),
    ]);
    let path = |name| root.path().join(name);
    for (target, link) in [
        ("elsewhere", "class/group2"),
        ("class/group1", "class/group0"),
        ("class", "class/group3"),
    ] {
        std::os::unix::fs::symlink(path(target), path(link)).unwrap();
    }
    let class = find_class(&path("class")).unwrap();
    assert_eq!(summary(&class), ["group1: Mine.java", "group2: Mine.java"]);
}

proptest! {
    #![proptest_config(crate::game::testing::cases(100))]

    #[test]
    fn any_names_give_hand_ins_with_names_of_their_own(
        names in prop::collection::hash_set(
            r"(a|A|é|group|c4|1|2|_1_2_|-1|\(1\)|/|_assignsubmission_){1,5}\.(java|m|txt|zip|pdf)", 1..8)
    ) {
        let files: Vec<_> = names.iter().map(|name| (name.as_str(), PLAYER)).collect();
        let root = folder(&[("class.zip", &zipped(&files))]);
        let class = find_class(&root.path().join("class.zip")).unwrap_or_default();
        let names: std::collections::HashSet<_> = class.iter().map(|one| &one.name).collect();
        prop_assert_eq!(names.len(), class.len());
    }
}
