// The look of the page. The writer appends calls of the functions defined here.

#let accent = rgb("#1F4E8C")

#set document(date: none)
#set page(paper: "a4", margin: (x: 25mm, top: 23mm, bottom: 26mm), numbering: "1")
#set text(font: "New Computer Modern", size: 11pt, weight: 450, top-edge: 0.72em, bottom-edge: -0.22em)
#set par(leading: 0.35em, spacing: 0.8em)
#set math.mat(delim: "[", align: right, column-gap: 1em, row-gap: 0.35em)
#set table(stroke: none)

#show title: set text(size: 19pt, weight: "bold")
#show title: set block(below: 1em)
#show heading: set text(fill: accent, weight: "bold")
#show heading: set block(above: 1.4em, below: 0.6em)
#show heading.where(level: 1): set text(size: 15pt, fill: black)
#show heading.where(level: 2): set text(size: 12.5pt)
#show math.equation.where(block: true): set align(left)
#show math.equation.where(block: true): set block(breakable: true)
#show math.equation.where(block: true): set par(leading: 0.6em)

// For what cannot be broken, such as a number of 100 digits
#let shrunk(body, spare: 0em) = layout(room => {
  let width = measure(body).width
  let share = (room.width - spare.to-absolute()) / width
  if share >= 1 { body } else { scale(share * 100%, reflow: true, box(width: width, body)) }
})

// Inline maths that pushes the lines apart
#let tall(body) = box(text(top-edge: "bounds", bottom-edge: "bounds", body))

#let reason(body) = block(sticky: true, below: 0.5em, body)

#let equation(body, number: none) = block(width: 100%, inset: (left: 2em, right: if number == none { 0em } else { 2.5em }), {
  body
  if number != none { place(right + horizon, dx: 2.5em)[(#number)] }
})

#let answer(body) = block(width: 100%, fill: accent.lighten(93%), stroke: (left: 1.5pt + accent), inset: 0.8em, body)

#let ruled(columns, align, header, rows, totals, short: true, noted: false) = {
  set text(size: 10pt)
  set std.align(center)
  block(breakable: not short, sticky: noted, above: 0.8em, table(
    columns: columns,
    align: (column, row) => align.at(column) + if row == 0 { bottom } else { top },
    inset: (_, row) => (
      x: 0.6em,
      top: if row <= 1 or row > rows.len() { 0.45em } else { 0.2em },
      bottom: if row == 0 or row >= rows.len() { 0.4em } else { 0.2em },
    ),
    table.header(table.hline(stroke: 0.8pt), ..header, table.hline(stroke: 0.4pt)),
    ..rows.flatten(),
    ..if totals != () { (table.hline(stroke: 0.4pt), ..totals) },
    table.hline(stroke: 0.8pt),
  ))
}

#let note(body) = align(center, block(above: 0.5em, below: 1.2em, text(size: 9.5pt, body)))

#let plot(picture, caption) = block(breakable: false, width: 100%, above: 1.8em, {
  align(center, picture)
  pad(x: 2em, note(caption))
})
