//! The SVG primitives that both games' pictures share.

use std::fmt::Display;
use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};

pub type Attributes<'a> = &'a [(&'a str, &'a dyn Display)];

/// The coordinates x and y, with y pointing down.
pub type Point = (f64, f64);

const ARROW_COLOUR: &str = "#d92b2b";
const ARROW_END_GAP: f64 = 11.0;

pub struct SvgWriter<'a>(Writer<&'a mut dyn Write>);

impl<'a> SvgWriter<'a> {
    /// Writes a whole picture. It has a background of its own, so it suits light and dark pages.
    pub fn write_document(
        out: &'a mut dyn Write,
        (title, (width, height), background): (&str, Point, &str),
        draw: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut svg = Self(Writer::new_with_indent(out, ' ', 0));
        let root: Attributes<'_> = &[
            ("xmlns", &"http://www.w3.org/2000/svg"),
            ("width", &width),
            ("height", &height),
            ("viewBox", &format!("0 0 {width} {height}")),
            ("role", &"img"),
            ("font-family", &"Verdana, DejaVu Sans, sans-serif"),
            ("text-anchor", &"middle"),
        ];
        svg.write_element("svg", root, |svg| {
            svg.write_text_element("title", &[], title)?;
            svg.draw_rect((0.0, 0.0), (width, height), 12.0, background)?;
            draw(svg)
        })?;
        svg.0.into_inner().write_all(b"\n")
    }

    pub fn write_element(
        &mut self,
        name: &str,
        attributes: Attributes<'_>,
        draw: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.0.write_event(Event::Start(build_tag(name, attributes)))?;
        draw(self)?;
        self.0.write_event(Event::End(BytesEnd::new(name)))
    }

    pub fn write_empty_element(
        &mut self,
        name: &str,
        attributes: Attributes<'_>,
    ) -> io::Result<()> {
        self.0.write_event(Event::Empty(build_tag(name, attributes)))
    }

    pub fn draw_rect(
        &mut self,
        (x, y): Point,
        (width, height): Point,
        corner_radius: f64,
        fill: &str,
    ) -> io::Result<()> {
        self.write_empty_element(
            "rect",
            &[
                ("x", &x),
                ("y", &y),
                ("width", &width),
                ("height", &height),
                ("rx", &corner_radius),
                ("fill", &fill),
            ],
        )
    }

    pub fn draw_circle(
        &mut self,
        (x, y): Point,
        radius: f64,
        [fill, stroke]: [&str; 2],
    ) -> io::Result<()> {
        self.write_empty_element(
            "circle",
            &[
                ("cx", &x),
                ("cy", &y),
                ("r", &radius),
                ("fill", &fill),
                ("stroke", &stroke),
                ("stroke-width", &1.5),
            ],
        )
    }

    /// Text centred on `centre`.
    pub fn draw_label(
        &mut self,
        (x, y): Point,
        size: f64,
        fill: &str,
        text: impl Display,
    ) -> io::Result<()> {
        let baseline = round_to_tenths(y + 0.36 * size);
        self.write_text_element(
            "text",
            &[("x", &round_to_tenths(x)), ("y", &baseline), ("font-size", &size), ("fill", &fill)],
            &text.to_string(),
        )
    }

    /// Draws an arrow that curves `bend` to its left, and returns its midpoint.
    pub fn draw_arrow(&mut self, from: Point, to: Point, bend: f64) -> io::Result<Point> {
        let (dx, dy) = compute_unit_vector(from, to);
        let middle = (from.0.midpoint(to.0) + bend * dy, from.1.midpoint(to.1) - bend * dx);
        let control = (middle.0 + bend * dy, middle.1 - bend * dx);
        // Both ends stop short, to leave what they point at in view.
        let (dx, dy) = compute_unit_vector(from, control);
        let from = (from.0 + ARROW_END_GAP * dx, from.1 + ARROW_END_GAP * dy);
        let (dx, dy) = compute_unit_vector(control, to);
        let get_head_point = |back: f64, sideways: f64| {
            format_point((to.0 - back * dx + sideways * dy, to.1 - back * dy - sideways * dx))
        };
        let shaft = format!(
            "M{}Q{} {}",
            format_point(from),
            format_point(control),
            get_head_point(ARROW_END_GAP + 9.0, 0.0)
        );
        let path = format!(
            "{shaft}M{}L{} {}Z",
            get_head_point(ARROW_END_GAP, 0.0),
            get_head_point(ARROW_END_GAP + 9.0, 3.5),
            get_head_point(ARROW_END_GAP + 9.0, -3.5)
        );
        // The halo keeps the arrow distinct on any colour.
        for (stroke, width) in [("#fff", 5.5), (ARROW_COLOUR, 3.0)] {
            self.write_empty_element(
                "path",
                &[
                    ("d", &path),
                    ("fill", &"none"),
                    ("stroke", &stroke),
                    ("stroke-width", &width),
                    ("stroke-linecap", &"round"),
                    ("stroke-linejoin", &"round"),
                ],
            )?;
        }
        Ok(middle)
    }

    /// A small round label in the arrows' colour.
    pub fn draw_badge(&mut self, centre: Point, text: impl Display) -> io::Result<()> {
        let text = text.to_string();
        self.draw_circle(
            (round_to_tenths(centre.0), round_to_tenths(centre.1)),
            9.0_f64.max(3.5 * text.len() as f64),
            [ARROW_COLOUR, "#fff"],
        )?;
        self.draw_label(centre, 10.0, "#fff", text)
    }

    fn write_text_element(
        &mut self,
        name: &str,
        attributes: Attributes<'_>,
        text: &str,
    ) -> io::Result<()> {
        self.write_element(name, attributes, |svg| {
            svg.0.write_event(Event::Text(BytesText::new(text)))
        })
    }
}

fn build_tag<'a>(name: &'a str, attributes: Attributes<'_>) -> BytesStart<'a> {
    let mut tag = BytesStart::new(name);
    for (key, value) in attributes {
        tag.push_attribute((*key, value.to_string().as_str()));
    }
    tag
}

fn compute_unit_vector(from: Point, to: Point) -> Point {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = (dx * dx + dy * dy).sqrt();
    (dx / length, dy / length)
}

fn round_to_tenths(value: f64) -> f64 {
    (10.0 * value).round() / 10.0
}

pub fn format_point((x, y): Point) -> String {
    format!("{},{}", round_to_tenths(x), round_to_tenths(y))
}
