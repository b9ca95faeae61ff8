//! One map in each dialect that Tiled has written.

use std::collections::BTreeMap;

use surefoot::Value;
use surefoot_assets::level2::Content;

use super::*;

pub const XML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" tilewidth="16" tileheight="16">
  <tileoffset x="1" y="2"/>
  <tile id="0"><properties><property name="grip" type="float" value="2"/></properties></tile>
  <tile id="1" type="ramp"><objectgroup><object y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
 </tileset>
 <imagelayer name="Sky"><image source="nowhere.png"/></imagelayer>
 <group name="Room" offsetx="0.1">
  <layer name="Walls" width="2" height="1"><data encoding="csv">1,2</data></layer>
 </group>
 <objectgroup name="Things">
  <object id="1" name="pond" type="water" x="3.3" y="4" width="20" height="10" rotation="12.5">
   <properties><property name="deep" type="bool" value="true"/><property name="note">two
lines</property></properties>
   <ellipse/>
  </object>
  <object id="2" gid="2" x="40" y="16" width="32" height="32"/>
 </objectgroup>
</map>"#;

fn json(tiles: &str, properties: &str) -> String {
    format!(
        r#"{{"type":"map","orientation":"orthogonal","tilewidth":16,"tileheight":16,
        "tilesets":[{{"firstgid":1,"tilewidth":16,"tileheight":16,"tileoffset":{{"x":1,"y":2}},{tiles}}}],
        "layers":[{{"type":"imagelayer","name":"Sky","image":"nowhere.png"}},
        {{"type":"group","name":"Room","offsetx":0.1,"layers":[
            {{"type":"tilelayer","name":"Walls","width":2,"height":1,"data":[1,2]}}]}},
        {{"type":"objectgroup","name":"Things","objects":[
            {{"id":1,"name":"pond","type":"water","x":3.3,"y":4,"width":20,"height":10,"rotation":12.5,"ellipse":true,{properties}}},
            {{"id":2,"gid":2,"x":40,"y":16,"width":32,"height":32}}]}}]}}"#
    )
}

const RAMP: &str = r#""type":"ramp","objectgroup":{"type":"objectgroup","objects":[
    {"y":16,"polygon":[{"x":0,"y":0},{"x":16,"y":-16},{"x":16,"y":0}]}]}"#;

pub fn new_json() -> String {
    json(
        &format!(
            r#""tiles":[{{"id":0,"properties":[{{"name":"grip","type":"float","value":2}}]}},{{"id":1,{RAMP}}}]"#
        ),
        r#""properties":[{"name":"deep","type":"bool","value":true},{"name":"note","value":"two\nlines"}]"#,
    )
}

#[test]
fn xml_and_both_styles_of_json_give_the_same_level() {
    let old_json = json(
        &format!(
            r#""tiles":{{"1":{{{RAMP}}}}},"tileproperties":{{"0":{{"grip":2}}}},"tilepropertytypes":{{"0":{{"grip":"float"}}}}"#
        ),
        r#""properties":{"deep":true,"note":"two\nlines"},"propertytypes":{"deep":"bool","note":"string"}"#,
    );
    let level = try_load(XML).unwrap();
    assert_eq!(level.world().unwrap().len(), 3);
    assert_eq!(try_load(new_json()).unwrap(), level);
    assert_eq!(try_load(old_json).unwrap(), level);
}

#[test]
fn properties_keep_their_types_and_a_wrong_one_stays_text() {
    let xml = map(&object_layer(
        "A",
        r#"<object><properties><property name="door" type="object" value="7"/>
        <property name="odd" type="int" value="many"/>
        <property name="loot" type="class"><properties><property name="gold" type="int" value="5"/></properties></property>
        <property name="path" type="list"><item type="float" value="1"/><item value="end"/></property></properties></object>"#,
    ));
    let json = r#"{"tilewidth":16,"tileheight":16,"layers":[{"type":"objectgroup","objects":[{"properties":[
        {"name":"door","type":"object","value":7},{"name":"odd","type":"int","value":"many"},
        {"name":"loot","type":"class","value":{"gold":5}},
        {"name":"path","type":"list","value":[{"type":"float","value":1},{"type":"string","value":"end"}]}]}]}]}"#;
    let expected = BTreeMap::from([
        ("door".into(), Value::Int(7)),
        ("odd".into(), Value::Text("many".into())),
        ("loot".into(), Value::Map([("gold".into(), Value::Int(5))].into())),
        ("path".into(), Value::List(vec![Value::Float(1.0), Value::Text("end".into())])),
    ]);
    for file in [&xml, json] {
        let Content::Objects(objects) = &try_load(file).unwrap().layers[0].content else {
            panic!("an object layer");
        };
        assert_eq!(objects[0].label.properties, expected);
    }
}
