// Draws the pages of drawing.py. Every string comes from data.json, and is shown as text.
#import "emoji.typ": with-emoji
#let data = json("data.json")
#set document(title: data.title, description: data.credit, date: none)
#set text(font: data.fonts, size: 8.6pt)

#let paint(colour) = if colour != none { rgb(colour) }
#let pen(item) = if item.stroke != none {
  let dash = if item.at("dashed", default: false) { "dashed" }
  (paint: rgb(item.stroke), thickness: item.weight * 1mm, dash: dash, join: "round")
}
#let centred(item, width, height, body) = place(
  top + left,
  dx: item.x * 1mm - width / 2,
  dy: item.y * 1mm - height / 2,
  rotate(item.at("angle", default: 0) * 1deg, box(width: width, height: height, body)),
)

#let draw = (
  art: item => {
    let (width, height) = (item.width * 1mm, item.height * 1mm)
    let art = image(item.file, width: width, height: height, fit: "stretch")
    if item.corner > 0 { art = box(art, clip: true, radius: item.corner * 1mm) }
    centred(item, width, height, place(art))
  },
  line: item => {
    let points = item.points.map(((x, y)) => (x * 1mm, y * 1mm))
    place(top + left, curve(
      fill: paint(item.fill),
      stroke: pen(item),
      curve.move(points.first()),
      ..points.slice(1).map(curve.line),
      ..if item.closed { (curve.close(mode: "straight"),) },
    ))
  },
  disc: item => {
    let radius = item.radius * 1mm
    let disc = circle(radius: radius, fill: paint(item.fill), stroke: pen(item))
    centred(item, 2 * radius, 2 * radius, place(disc))
  },
  paragraph: item => context {
    let sized(size) = block(width: item.width * 1mm, {
      set text(size: size)
      set par(leading: 0.45em, spacing: 0.9em)
      for words in item.texts { par(words) }
    })
    let size = item.size * 1mm
    while measure(sized(size)).height > item.height * 1mm { size *= 0.96 }
    place(top + left, dx: item.x * 1mm, dy: item.y * 1mm, sized(size))
  },
  label: item => context {
    let (size, width) = (item.size * 1mm, item.width * 1mm)
    let weight = if item.bold { 800 } else { 400 }
    let sized(size) = text(size: size, weight: weight, fill: rgb(item.colour), with-emoji(item.text))
    let natural = calc.max(measure(sized(size)).width, 1pt)
    let side = (left: left, center: center, right: right).at(item.align)
    let body = sized(size * calc.min(1, 0.99 * (width / natural)))
    centred(item, width, 2 * size, align(side + horizon, body))
  },
)

#for sheet in data.pages {
  page(width: sheet.width * 1mm, height: sheet.height * 1mm, margin: 0mm, fill: none, {
    for item in sheet.items { draw.at(item.type)(item) }
  })
}
