//! What people call the common objects of Conway's rule.

use life_core::Rule;

pub(crate) fn name(rule: Rule, apgcode: &str) -> Option<&'static str> {
    if rule != Rule::LIFE {
        return None;
    }
    Some(match apgcode {
        "xs4_33" => "block",
        "xs4_252" => "tub",
        "xs5_253" => "boat",
        "xs6_25a4" => "barge",
        "xs6_356" => "ship",
        "xs6_39c" => "aircraft carrier",
        "xs6_696" => "beehive",
        "xs6_bd" => "snake",
        "xs7_178c" => "eater 1",
        "xs7_2596" => "loaf",
        "xs7_25ac" => "long boat",
        "xs8_178k8" => "tub with tail",
        "xs8_25ak8" => "long barge",
        "xs8_312ko" => "canoe",
        "xs8_35ac" => "long ship",
        "xs8_3pm" => "shillelagh",
        "xs8_6996" => "pond",
        "xs8_69ic" => "mango",
        "xs9_178ko" => "trans-boat with tail",
        "xs9_25ako" => "very long boat",
        "xs9_31ego" => "integral sign",
        "xs9_4aar" => "hat",
        "xs10_32qr" => "block on table",
        "xs10_35ako" => "very long ship",
        "xs10_69ar" => "loop",
        "xs10_g8o652z01" => "boat-tie",
        "xs11_g8o652z11" => "boat tie ship",
        "xs12_g8o653z11" => "ship-tie",
        "xs12_raar" => "table on table",
        "xs14_6970796" => "cis-mirrored bun",
        "xs14_69bqic" => "paperclip",
        "xs14_g88b96z123" => "big S",
        "xs14_g88m952z121" => "half-bakery",
        "xs15_354cgc453" => "moose antlers",
        "xs16_g88m996z1221" => "bipond",
        "xs16_j1u0696z11" => "beehive on dock",
        "xs18_rhe0ehr" => "dead spark coil",
        "xp2_2a54" => "clock",
        "xp2_318c" => "beacon",
        "xp2_7" => "blinker",
        "xp2_7e" => "toad",
        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401" => "pulsar",
        "xp15_4r4z4r4" => "pentadecathlon",
        "xq4_153" => "glider",
        "xq4_6frc" => "lightweight spaceship",
        "xq4_27dee6" => "middleweight spaceship",
        "xq4_27deee6" => "heavyweight spaceship",
        _ => return None,
    })
}
