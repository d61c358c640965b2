// Package words puts users' text into messages, tables and JSON, so that it stays
// text and stays short.
package words

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Quote makes someone's text safe, and short enough, for a message.
func Quote(text string) string {
	const longest = 320 // A namespace and a name.
	if len(text) > longest {
		return strconv.Quote(text[:longest]) + "..."
	}
	return strconv.Quote(text)
}

// List joins the first items of a list that may be of any length, and counts the rest.
func List(items []string, most int, separator string) string {
	if more := len(items) - most; more > 0 {
		items = append(slices.Clip(items[:most]), fmt.Sprintf("and %d more", more))
	}
	return strings.Join(items, separator)
}

// QuoteAll quotes each of the first dozen texts, and counts the rest.
func QuoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Quote(text)
	}
	return List(quoted, 12, ", ")
}

// Word returns a name as it is if it is one printable word, and quoted otherwise.
func Word(name string) string {
	quoted := Quote(name)
	if name != "" && quoted == `"`+name+`"` && !strings.Contains(name, " ") {
		return name
	}
	return quoted
}

// Line escapes whatever isn't printable in a message, line breaks included.
func Line(message string) string {
	return escape(message, func(r rune) string { return strings.Trim(strconv.QuoteRune(r), "'") })
}

// JSON escapes what encoding/json leaves as it is, and a terminal may act on: DEL,
// the C1 controls and the marks of direction. In JSON those can only be in strings.
func JSON(text string) string {
	return escape(text, func(r rune) string {
		if high, low := utf16.EncodeRune(r); r > 0xffff {
			return fmt.Sprintf(`\u%04x\u%04x`, high, low)
		}
		return strings.Replace(fmt.Sprintf(`\u%04x`, r), `\u000a`, "\n", 1)
	})
}

func escape(text string, spell func(rune) string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strconv.IsPrint(r) {
			escaped.WriteRune(r)
		} else {
			escaped.WriteString(spell(r))
		}
	}
	return escaped.String()
}

// Count returns a number and a noun whose plural ends in s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
