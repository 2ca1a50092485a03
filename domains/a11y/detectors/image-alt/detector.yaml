id: image-alt
title: An image with no text
severity: low
class: text-alternatives
triggers: [pre-commit, pre-edit]
production_only: true
message: this image has no alt text, so a screen reader reads out its address
resolution: Describe it with alt="…", or give alt="" if it is decoration.
rule:
  any: [<img />, <area />, <input type="image" />, {pattern: <Image />, file: {regex: next/image}}]
  not: [<$_ alt />, <$_ aria-label />, <$_ aria-labelledby />, <$_ aria-hidden />, <$_ role="presentation" />, "<$_ {...$_} />"]
