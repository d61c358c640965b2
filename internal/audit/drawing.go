package audit

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"net/netip"
	"slices"
	"strings"
	"unicode/utf8"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/words"
)

// The map's measures, in its own units. At full size each is a pixel.
const (
	mapWidth, barLeft, barWidth = 940, 160, 768
	barHeight, detailHeight     = 28, 22
	// innerHeight is that of a range inside another. It stays clear of the other's label.
	innerHeight = 6
	// narrowest keeps a range in sight however small it is.
	narrowest = 2
	// letterWidth is that of the labels' monospace font.
	letterWidth = 6.7
)

// A drawing is one address space's map, as page.html draws it.
type drawing struct {
	Width, Height float64
	Title         string
	Boxes         []box
	// Marks point at overlaps.
	Marks, Texts []label
}

type box struct {
	X, Y, Width, Height float64
	Class, Tip          string
}

type label struct {
	X, Y             float64
	Class, Text, Tip string
}

// colours has the uses with a colour of their own, in the legend's order.
var colours = []gke.Use{gke.Master, gke.Nodes, gke.Pods, gke.Services, gke.Reserved}

func colourOf(use string) string {
	if slices.Contains(colours, gke.Use(use)) {
		return use
	}
	return "other"
}

// draw takes the overlaps that the network has a part in.
func draw(n Network, overlaps []Overlap) *drawing {
	lanes := lanesOf(n)
	if len(lanes) == 0 {
		return nil
	}
	d := &drawing{Width: mapWidth, Title: "The address map of " + words.Word(n.ID), Height: 8}
	for _, l := range lanes {
		d.Height += 22
		d.Texts = append(d.Texts, label{X: 12, Y: d.Height - 8, Class: "heading", Text: l.heading()})
		d.row(l, l.block, barHeight, overlaps)
		for _, detail := range l.details {
			d.row(l, detail, detailHeight, overlaps)
		}
		if l.tooSmall > 0 {
			d.Height += 16
			d.Texts = append(d.Texts, label{X: barLeft, Y: d.Height - 4, Class: "note", Text: words.Count(l.tooSmall, "more range") + " too small to show; see the lists"})
		}
		d.Height += 8
	}
	d.legend()
	return d
}

func (l lane) heading() string {
	if l.pool == nil {
		return fmt.Sprintf("Outside the pools: %s", words.Count(len(l.ranges.overlapping(l.block)), "range"))
	}
	of := ""
	if len(l.pool.CIDRs) > 1 {
		of = " of its " + words.Count(len(l.pool.CIDRs), "CIDR")
	}
	title := l.pool.title()
	if l.pool.only != nil {
		title += " for " + words.List(l.pool.only, 1, " ")
	}
	return fmt.Sprintf("Pool %s: %s%%%s used, %s of /%d", title, percent(l.pool.UsedAddresses, l.pool.Addresses), of, words.Count(int(l.pool.ClustersThatFit), "free block"), l.pool.Size)
}

// row draws what a block has, to scale.
func (d *drawing) row(l lane, block netip.Prefix, height float64, overlaps []Overlap) {
	top := d.Height
	place := func(cidr netip.Prefix, class, tip string) box {
		x, width := span(block, cidr)
		return box{X: x, Y: top, Width: width, Height: height, Class: class, Tip: tip}
	}
	name := label{X: 12, Y: top + height/2 + 2, Class: "cidr", Text: block.String()}
	if block != l.block {
		name.Class, name.Text = "cidr note", "↳ "+name.Text
	}
	d.Texts = append(d.Texts, name)

	ranges := l.ranges.overlapping(block)
	if l.pool == nil {
		// What is free is known only in a pool.
		d.Boxes = append(d.Boxes, place(block, "outline", ""))
	} else {
		d.Boxes = append(d.Boxes, place(block, "free", ""))
		rest := ipam.Pool{block}.Without(cidrsOf(ranges)...)
		free := l.free.overlapping(block)
		for _, cidr := range rest.Without(free...) {
			d.add(place(cidr, "taken", cidr.String()+"\nreserved, or held by something that isn't listed here, as in a peered network"), "", "taken")
		}
		for _, cidr := range rest.Only(free...) {
			if b := place(cidr, "free", cidr.String()+"\nfree"); b.Width > 2*narrowest {
				d.add(b, "note", fmt.Sprint("free /", cidr.Bits()))
			}
		}
	}

	var last box
	var outer netip.Prefix
	for _, r := range ranges {
		b := place(r.CIDR, "range "+colourOf(r.Use), r.tip())
		if r.State != string(gke.Bound) {
			b.Class += " proposed"
		}
		if b.Width < 2*narrowest {
			b.Class += " narrow"
		}
		// One inside another leaves the outer one in sight.
		if outer.IsValid() && ipam.Contains(outer, r.CIDR) {
			b.Y, b.Height = top+height-innerHeight, innerHeight
			d.Boxes = append(d.Boxes, b)
			continue
		}
		outer = r.CIDR
		if isHidden := b.Width == narrowest && b.Class == last.Class && b.X < last.X+1; !isHidden {
			last = b
			d.add(b, "on-"+colourOf(r.Use), r.Use+" "+r.CIDR.String()+" "+r.who(), r.Use+" "+r.who(), r.who(), words.Word(r.Holder.Name), shortened(words.Word(r.Holder.Name), b.Width))
		}
	}
	d.Height += height + 3
	d.mark(block, overlaps)
}

// add puts on a box the first of some texts that fits.
func (d *drawing) add(b box, class string, texts ...string) {
	d.Boxes = append(d.Boxes, b)
	if at := slices.IndexFunc(texts, func(text string) bool { return text != "" && utf8.RuneCountInString(text) <= lettersIn(b.Width) }); at >= 0 {
		d.Texts = append(d.Texts, label{X: b.X + 4, Y: b.Y + b.Height/2 + 2, Class: "cidr " + class, Text: texts[at]})
	}
}

func lettersIn(width float64) int { return int((width - 6) / letterWidth) }

// shortened returns "" where too little of a name would be left to tell it by.
func shortened(name string, width float64) string {
	letters, room := []rune(name), lettersIn(width)
	if room < 5 {
		return ""
	}
	return string(letters[:min(len(letters), room-1)]) + "…"
}

// mark points at a row's overlaps by shape, so that they don't rest on colour.
func (d *drawing) mark(block netip.Prefix, overlaps []Overlap) {
	const markWidth = 8
	marked := map[int]bool{}
	for _, o := range overlaps {
		inner := o.Ranges[1].CIDR
		x, width := span(block, inner)
		if at := int((x + width/2) / markWidth); inner.Overlaps(block) && !marked[at] {
			marked[at] = true
			p := o.describe(o.Ranges[1].Network)
			d.Marks = append(d.Marks, label{X: x + width/2, Y: d.Height - 2, Class: o.class(), Tip: p.Type + ": " + p.Text})
		}
	}
	if len(marked) > 0 {
		d.Height += 11
	}
}

func (o Overlap) class() string {
	if o.Certain {
		return "overlap"
	}
	return "possible"
}

// legend names only what the map has.
func (d *drawing) legend() {
	x, top := 12.0, d.Height+4
	name := func(text string) {
		d.Texts = append(d.Texts, label{X: x + 17, Y: top + 10, Text: text})
		x += 32 + float64(len(text))*letterWidth
	}
	var classes []string
	for _, use := range colours {
		classes = append(classes, "range "+string(use))
	}
	boxes, marks := d.Boxes, d.Marks
	for _, class := range append(classes, "range other", "proposed", "taken", "free") {
		if slices.ContainsFunc(boxes, func(b box) bool { return strings.Contains(b.Class, class) }) {
			d.Boxes = append(d.Boxes, box{X: x, Y: top, Width: 12, Height: 12, Class: "key " + strings.TrimPrefix(class, "range ")})
			name(strings.Replace(strings.TrimPrefix(class, "range "), "taken", "taken otherwise", 1))
		}
	}
	for _, kind := range [][2]string{{"overlap", "overlap"}, {"possible", "possible overlap"}} {
		if slices.ContainsFunc(marks, func(m label) bool { return m.Class == kind[0] }) {
			d.Marks = append(d.Marks, label{X: x + 6, Y: top + 1, Class: kind[0]})
			name(kind[1])
		}
	}
	d.Height = top + 24
}

// span returns where the part of a range that lies in a block is on the block's bar.
func span(block, cidr netip.Prefix) (x, width float64) {
	if ipam.Contains(cidr, block) {
		return barLeft, barWidth
	}
	number := func(p netip.Prefix) float64 { return float64(binary.BigEndian.Uint32(p.Addr().AsSlice())) }
	perAddress := barWidth / float64(ipam.Addresses(block.Bits()))
	width = max(float64(ipam.Addresses(cidr.Bits()))*perAddress, narrowest)
	return barLeft + min(math.Round((number(cidr)-number(block))*perAddress*100)/100, barWidth-width), width
}

func cidrsOf(ranges []Range) []netip.Prefix {
	cidrs := make([]netip.Prefix, len(ranges))
	for i, r := range ranges {
		cidrs[i] = r.CIDR
	}
	return cidrs
}

func (r Range) who() string { return words.Word(cmp.Or(r.Holder.Owner, r.Holder.Name)) }

func (r Range) tip() string {
	tip := fmt.Sprintf("%s %s\n%s%s", r.Use, r.CIDR, r.Holder, r.remarks())
	if r.network != "" {
		tip += "\nNetwork: " + words.Word(r.network)
	}
	if r.Holder.Owner != "" {
		tip += "\nOwner: " + words.Word(r.Holder.Owner)
	}
	return tip
}
