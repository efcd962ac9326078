package schema

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
)

var typeWords = strings.NewReplacer("boolean", "true or false", "number", "a number", "integer", "an integer",
	"string", "a string", "array", "a list", "object", "an object")

var formatHints = map[string]string{
	"date":      ", written YYYY-MM-DD",
	"time":      ", written hh:mm:ss with Z or an offset",
	"date-time": ", written YYYY-MM-DDThh:mm:ss with Z or an offset",
	"duration":  ", written as in P1DT2H",
	"uri":       ", with its scheme",
}

// requirement says what a keyword asks for. The library's own messages repeat the value, which
// may be private.
func requirement(k jsonschema.ErrorKind) string {
	switch k := k.(type) {
	case *kind.Type:
		return "must be " + typeWords.Replace(strings.Join(k.Want, " or "))
	case *kind.Const:
		return fmt.Sprintf("must be %.80s", nodeOf(k.Want).JSON())
	case *kind.Enum:
		words := make([]string, len(k.Want))
		for i, v := range k.Want {
			words[i] = fmt.Sprintf("%.80s", nodeOf(v).JSON())
		}
		return "must be one of " + some(words, 20)
	case *kind.Format:
		return "must be a valid " + k.Want + formatHints[k.Want]
	case *kind.Pattern:
		return fmt.Sprintf("must match the pattern %.200s", k.Want)
	case *kind.Minimum:
		return "must be at least " + decimal(k.Want)
	case *kind.Maximum:
		return "must be at most " + decimal(k.Want)
	case *kind.ExclusiveMinimum:
		return "must be more than " + decimal(k.Want)
	case *kind.ExclusiveMaximum:
		return "must be less than " + decimal(k.Want)
	case *kind.MultipleOf:
		return "must be a multiple of " + decimal(k.Want)
	case *kind.MinLength:
		return fmt.Sprintf("must have %d or more characters", k.Want)
	case *kind.MaxLength:
		return fmt.Sprintf("must have %d or fewer characters", k.Want)
	case *kind.MinItems:
		return fmt.Sprintf("must have %d or more items", k.Want)
	case *kind.MaxItems:
		return fmt.Sprintf("must have %d or fewer items", k.Want)
	case *kind.MinProperties:
		return fmt.Sprintf("must have %d or more properties", k.Want)
	case *kind.MaxProperties:
		return fmt.Sprintf("must have %d or fewer properties", k.Want)
	case *kind.UniqueItems:
		return fmt.Sprintf("must not repeat an item, as items %d and %d do", k.Duplicates[0], k.Duplicates[1])
	case *kind.Contains:
		return `must have an item that fits the schema's "contains"`
	case *kind.MinContains:
		return fmt.Sprintf(`must have %d or more items that fit the schema's "contains"`, k.Want)
	case *kind.MaxContains:
		return fmt.Sprintf(`must have %d or fewer items that fit the schema's "contains"`, k.Want)
	case *kind.PropertyNames:
		return `must have only keys that fit the schema's "propertyNames"`
	case *kind.Not:
		return `must not fit the schema's "not"`
	}
	return "is not allowed here; leave it out"
}

func decimal(r *big.Rat) string {
	digits, _ := r.FloatPrec()
	return r.FloatString(digits)
}
