// Property values as they are on the wire, held in plain maps.
package main

import (
	"maps"

	"google.golang.org/protobuf/types/known/structpb"
)

type properties = map[string]any

const (
	signatureKey    = "4dabf18193072939515e22adb298388d"
	secretSignature = "1b47061264138c4ac30d75fd1eb44270"
	unknown         = "04da6b54-80e4-46f7-96ec-b56ff0331ba9"
)

func secret(value any) properties {
	return properties{signatureKey: secretSignature, "value": value}
}

// plain looks through a secret or an output value.
func plain(value any) any {
	if wrapper, ok := value.(properties); ok && wrapper[signatureKey] != nil {
		return plain(wrapper["value"])
	}
	return value
}

func text(value any) string {
	result, _ := plain(value).(string)
	return result
}

func number(value any) float64 {
	result, _ := plain(value).(float64)
	return result
}

func merged(base, overrides properties) properties {
	result := properties{}
	maps.Copy(result, base)
	maps.Copy(result, overrides)
	return result
}

func encode(values properties) *structpb.Struct {
	result, err := structpb.NewStruct(values)
	if err != nil {
		panic(err) // Every value came from a Struct or from JSON.
	}
	return result
}
