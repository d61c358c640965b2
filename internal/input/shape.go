package input

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// checkShape finds unknown fields and wrong types in decoded JSON. A strict decoder stops at the first wrong type, and gives neither its
// index nor its value.
func checkShape(path *field.Path, value any, want reflect.Type) field.ErrorList {
	if want.Kind() == reflect.Pointer {
		want = want.Elem()
	}
	if value == nil {
		return nil
	}
	wrong := func(expected string) field.ErrorList {
		return field.ErrorList{field.Invalid(cmp.Or(path, field.NewPath("input")), value, "must be "+expected)}
	}

	switch want.Kind() {
	case reflect.Struct, reflect.Map:
		object, ok := value.(map[string]any)
		if !ok {
			return wrong("an object")
		}
		return checkObject(path, object, want)
	case reflect.Slice:
		items, ok := value.([]any)
		if !ok {
			return wrong("a list")
		}
		var errs field.ErrorList
		for i, item := range items {
			errs = append(errs, checkShape(path.Index(i), item, want.Elem())...)
		}
		return errs
	case reflect.Int:
		if n, ok := value.(float64); !ok || n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 {
			return wrong("a whole number, such as 22")
		}
	case reflect.Bool:
		if _, ok := value.(bool); !ok {
			return wrong("true or false")
		}
	default:
		if _, ok := value.(string); !ok {
			return wrong("a string")
		}
	}
	return nil
}

func checkObject(path *field.Path, object map[string]any, want reflect.Type) (errs field.ErrorList) {
	if want == reflect.TypeFor[metav1.ObjectMeta]() {
		return nil // Nothing reads it.
	}
	keys := slices.Sorted(maps.Keys(object))
	if want.Kind() == reflect.Map {
		for _, key := range keys {
			errs = append(errs, checkShape(path.Key(key), object[key], want.Elem())...)
		}
		return errs
	}
	fields := jsonFields(want)
	for _, key := range keys {
		if fieldType, known := fields[key]; known {
			errs = append(errs, checkShape(path.Child(key), object[key], fieldType)...)
			continue
		}
		names := strings.Join(slices.Sorted(maps.Keys(fields)), ", ")
		errs = append(errs, field.Invalid(path.Child(key), object[key], "unknown field; the fields here are "+names))
	}
	return errs
}

func jsonFields(structType reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	for f := range structType.Fields() {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" {
			fields[name] = f.Type
		} else {
			maps.Copy(fields, jsonFields(f.Type))
		}
	}
	return fields
}
