#![no_main]

#[path = "../properties.rs"]
mod properties;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    properties::reading_is_sound(bytes);
    properties::fast_agrees_with_careful(bytes);
});
