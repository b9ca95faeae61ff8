//! Fills the model from Tiled's XML: maps (.tmx), tilesets (.tsx), templates (.tx) and object types.

use std::collections::BTreeMap;
use std::str::FromStr;

use roxmltree::{Document, Error as XmlError, Node, ParsingOptions};
use surefoot::{Label, Value};

use super::classes::{Members, instance};
use super::model::{
    Chunk, Data, Grid, Layer, LayerKind, Map, Object, Orientation, Point, Shape, Template, Tile,
    Tileset,
};
use super::property;
use crate::limits::{MAX_ATTRIBUTES, MAX_NESTING};
use crate::{Error, Result};

/// Parses `text`, whose root element must be `root`, and reads that element with `read`.
pub fn parse<T>(text: &str, root: &str, read: fn(Node) -> Result<T>) -> Result<T> {
    let options = ParsingOptions {
        // Old maps name a DTD. None defines entities, with which a small file can fill the memory.
        allow_dtd: !text.contains("<!ENTITY"),
        attributes_limit: MAX_ATTRIBUTES as u32,
        namespaces_limit: MAX_ATTRIBUTES as u32,
        ..ParsingOptions::default()
    };
    let too_deep = || Error::too_large(MAX_NESTING, "levels of nesting");
    let document = Document::parse_with_options(text, options).map_err(|cause| match cause {
        XmlError::NodesLimitReached => too_deep(),
        XmlError::AttributesLimitReached | XmlError::NamespacesLimitReached => {
            Error::too_large(MAX_ATTRIBUTES, "attributes in one element")
        }
        _ => Error::invalid(format!("broken XML: {cause}")),
    })?;
    let element = document.root_element();
    if tag(element) != root {
        let cause = format!("expected a Tiled <{root}>, but found <{}>", tag(element));
        return Err(Error::invalid(cause));
    }
    let mut parents = element.descendants().filter(Node::has_children);
    if parents.any(|node| node.ancestors().nth(MAX_NESTING).is_some()) {
        return Err(too_deep());
    }
    read(element)
}

pub fn map(node: Node) -> Result<Map> {
    Ok(Map {
        orientation: Orientation {
            orientation: text(node, "orientation"),
            height: or_zero(node, "height")?,
            staggeraxis: text(node, "staggeraxis"),
            staggerindex: text(node, "staggerindex"),
            hexsidelength: or_zero(node, "hexsidelength")?,
            skewx: or_zero(node, "skewx")?,
            skewy: or_zero(node, "skewy")?,
        },
        tilewidth: required(node, "tilewidth")?,
        tileheight: required(node, "tileheight")?,
        tilesets: all(node, "tileset", tileset)?,
        layers: layers(node)?,
        label: label(node),
    })
}

pub fn tileset(node: Node) -> Result<Tileset> {
    Ok(Tileset {
        kind: None,
        firstgid: number(node, "firstgid")?,
        source: text(node, "source"),
        tilewidth: number(node, "tilewidth")?,
        tileheight: number(node, "tileheight")?,
        tileoffset: first(node, "tileoffset", position)?.unwrap_or_default(),
        grid: first(node, "grid", grid)?.unwrap_or_default(),
        objectalignment: text(node, "objectalignment").unwrap_or_default(),
        tilerendersize: text(node, "tilerendersize").unwrap_or_default(),
        fillmode: text(node, "fillmode").unwrap_or_default(),
        image: child(node, "image").and_then(|image| text(image, "source")),
        transparentcolor: child(node, "image").and_then(|image| text(image, "trans")),
        margin: or_zero(node, "margin")?,
        spacing: or_zero(node, "spacing")?,
        tiles: all(node, "tile", tile)?,
    })
}

fn grid(node: Node) -> Result<Grid> {
    Ok(Grid {
        orientation: text(node, "orientation").unwrap_or_default(),
        width: or_zero(node, "width")?,
        height: or_zero(node, "height")?,
    })
}

pub fn template(node: Node) -> Result<Template> {
    Ok(Template {
        tileset: first(node, "tileset", tileset)?,
        object: first(node, "object", object)?.ok_or_else(|| fault(node, "has no <object>"))?,
    })
}

fn tile(node: Node) -> Result<Tile> {
    Ok(Tile {
        id: required(node, "id")?,
        image: child(node, "image").and_then(|image| text(image, "source")),
        imagewidth: first(node, "image", |image| number(image, "width"))?.flatten(),
        imageheight: first(node, "image", |image| number(image, "height"))?.flatten(),
        x: or_zero(node, "x")?,
        y: or_zero(node, "y")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        objectgroup: first(node, "objectgroup", |node| layer(node, LayerKind::Objects))?,
        label: label(node),
    })
}

fn layers(parent: Node) -> Result<Vec<Layer>> {
    let read = |node| match tag(node) {
        "layer" => Some(layer(node, LayerKind::Tiles)),
        "objectgroup" => Some(layer(node, LayerKind::Objects)),
        "group" => Some(layer(node, LayerKind::Group)),
        _ => None,
    };
    parent.children().filter_map(read).collect()
}

fn layer(node: Node, kind: LayerKind) -> Result<Layer> {
    let Point { x, y } = position(node)?;
    let mut layer = Layer {
        kind,
        id: or_zero(node, "id")?,
        offsetx: or_zero(node, "offsetx")?,
        offsety: or_zero(node, "offsety")?,
        x,
        y,
        width: or_zero(node, "width")?,
        height: or_zero(node, "height")?,
        objects: all(node, "object", object)?,
        layers: layers(node)?,
        label: label(node),
        ..Layer::default()
    };
    if let Some(data) = child(node, "data") {
        let encoding = data.attribute("encoding").unwrap_or("");
        layer.compression = text(data, "compression").unwrap_or_default();
        // An empty layer of an infinite map has no chunks.
        let is_empty = data.first_element_child().is_none() && content(data).trim().is_empty();
        let is_infinite = node.document().root_element().attribute("infinite") == Some("1");
        if child(data, "chunk").is_some() || (is_infinite && is_empty) {
            layer.chunks = Some(all(data, "chunk", |node| chunk(node, encoding))?);
        } else {
            layer.data = Some(cells(data, encoding)?);
        }
    }
    Ok(layer)
}

fn chunk(node: Node, encoding: &str) -> Result<Chunk> {
    Ok(Chunk {
        x: required(node, "x")?,
        y: required(node, "y")?,
        width: required(node, "width")?,
        height: required(node, "height")?,
        data: cells(node, encoding)?,
    })
}

fn cells(node: Node, encoding: &str) -> Result<Data> {
    let gid = |text: &str| {
        let not_a_gid = |_| fault(node, format!("holds \"{text:.20}\", not a tile number"));
        text.parse().map_err(not_a_gid)
    };
    match encoding {
        "" => all(node, "tile", |tile| or_zero(tile, "gid")).map(Data::Gids),
        "base64" => Ok(Data::Base64(content(node))),
        "csv" => {
            let content = content(node);
            let cells = content.trim().split_terminator(',').map(str::trim_ascii);
            cells.map(gid).collect::<Result<_>>().map(Data::Gids)
        }
        other => Err(fault(node, format!("has the unknown encoding \"{other}\""))),
    }
}

fn object(node: Node) -> Result<Object> {
    let Point { x, y } = position(node)?;
    let shape = node.children().find_map(|node| match tag(node) {
        "point" => Some(Ok(Shape::Point)),
        "ellipse" => Some(Ok(Shape::Ellipse)),
        "capsule" => Some(Ok(Shape::Capsule)),
        "text" => Some(Ok(Shape::Text)),
        "polygon" => Some(points(node).map(Shape::Polygon)),
        "polyline" => Some(points(node).map(Shape::Polyline)),
        _ => None,
    });
    Ok(Object {
        id: or_zero(node, "id")?,
        template: text(node, "template"),
        x,
        y,
        width: number(node, "width")?,
        height: number(node, "height")?,
        rotation: number(node, "rotation")?,
        gid: number(node, "gid")?,
        shape: shape.transpose()?,
        label: label(node),
    })
}

fn position(node: Node) -> Result<Point> {
    let (x, y) = (or_zero(node, "x")?, or_zero(node, "y")?);
    Ok(Point { x, y })
}

fn points(node: Node) -> Result<Vec<Point>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        let (x, y) = (x.parse().ok()?, y.parse().ok()?);
        Some(Point { x, y })
    };
    let not_a_point = |pair| fault(node, format!("has the point \"{pair:.40}\", not x,y"));
    let pairs = node.attribute("points").unwrap_or("").split_whitespace();
    let points = pairs.map(|pair| point(pair).ok_or_else(|| not_a_point(pair)));
    points.collect()
}

fn label(node: Node) -> Label {
    let class = text(node, "class").filter(|class| !class.is_empty());
    Label {
        name: text(node, "name").unwrap_or_default(),
        // Only Tiled 1.9 writes `class` on objects and tiles.
        class: class.or_else(|| text(node, "type")).unwrap_or_default(),
        properties: properties(node),
    }
}

fn properties(owner: Node) -> BTreeMap<String, Value> {
    children(owner, "properties").flat_map(members).collect()
}

fn members(list: Node) -> Members {
    let named = |node| (text(node, "name").unwrap_or_default(), value(node));
    children(list, "property").map(named).collect()
}

pub fn object_types(root: Node) -> BTreeMap<String, Members> {
    let named = |node| (text(node, "name").unwrap_or_default(), members(node));
    children(root, "objecttype").map(named).collect()
}

fn value(node: Node) -> Value {
    match node.attribute("type").unwrap_or("") {
        "class" => instance(node.attribute("propertytype").unwrap_or(""), properties(node)),
        "list" => Value::List(children(node, "item").map(value).collect()),
        kind => {
            // An object type says "default", and text of several lines is the element's content.
            let stated = text(node, "value").or_else(|| text(node, "default"));
            property(kind, &stated.unwrap_or_else(|| content(node)))
        }
    }
}

fn tag<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

fn children<'a, 'i>(node: Node<'a, 'i>, name: &'a str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| tag(*child) == name)
}

fn child<'a, 'i>(node: Node<'a, 'i>, name: &'a str) -> Option<Node<'a, 'i>> {
    children(node, name).next()
}

fn all<T>(node: Node, name: &str, read: impl Fn(Node) -> Result<T>) -> Result<Vec<T>> {
    children(node, name).map(read).collect()
}

fn first<T>(node: Node, name: &str, read: impl Fn(Node) -> Result<T>) -> Result<Option<T>> {
    child(node, name).map(read).transpose()
}

/// The text between an element's tags, which comments may have split.
fn content(node: Node) -> String {
    let pieces = node.children().filter(Node::is_text);
    pieces.filter_map(|piece| piece.text()).collect()
}

fn text(node: Node, name: &str) -> Option<String> {
    node.attribute(name).map(str::to_owned)
}

fn number<T: FromStr>(node: Node, name: &str) -> Result<Option<T>> {
    let parse = |text: &str| {
        let cause = |_| fault(node, format!("has {name}=\"{text:.40}\", not a valid number"));
        text.trim().parse().map_err(cause)
    };
    node.attribute(name).map(parse).transpose()
}

fn or_zero<T: FromStr + Default>(node: Node, name: &str) -> Result<T> {
    Ok(number(node, name)?.unwrap_or_default())
}

fn required<T: FromStr>(node: Node, name: &str) -> Result<T> {
    number(node, name)?.ok_or_else(|| fault(node, format!("has no {name}")))
}

fn fault(node: Node, cause: impl std::fmt::Display) -> Error {
    let line = node.document().text_pos_at(node.range().start).row;
    Error::invalid(format!("<{}> {cause}", tag(node))).at(format!("line {line}"))
}
