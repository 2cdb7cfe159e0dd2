// How the printed form of a layout tells Scheme's writer about the fields of a record.
//
//   #<point TAB x TAB y TAB >      is written as      #<point x: 1 y: 2>
//
// Each mark starts the label of the next slot. A slot with an empty label is not shown.
#pragma once

#include <string_view>

namespace ingot::reader {

inline constexpr char kFieldMark = '\t';

/// The label of a last slot that has the type and the further fields of a record whose type was
/// made at run time: see runtime/lib/ingot/records.sld.
inline constexpr std::string_view kStorageLabel = "\v";

} // namespace ingot::reader
