//! The inputs with which fuzzing has found a fault, through the same checks.

use std::fs;

#[test]
fn what_fuzzing_found_stays_mended() {
    let mut count = 0;
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/found"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = file.file_name().unwrap().to_str().unwrap();
        let target = match name.split('-').next().unwrap() {
            "checkpoints" => crate::checkpoints,
            "durations" => crate::durations,
            "flags" => crate::flags,
            "objects" => crate::objects,
            "records" => crate::records,
            "replies" => crate::replies,
            "rules" => crate::rules,
            "specs" => crate::specs,
            "values" => crate::values,
            _ => panic!("{name} should begin with the name of a target"),
        };
        println!("{name}");
        target(&fs::read(&file).unwrap());
        count += 1;
    }
    assert!(count > 0);
}
