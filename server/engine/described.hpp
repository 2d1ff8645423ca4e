// Include this to give a stored struct its BOOST_DESCRIBE_STRUCT line; codec.hpp says what may change afterwards.
#pragma once

#include <boost/describe/class.hpp>
#include <boost/describe/members.hpp>

#include "common/place.hpp"

namespace starshell {

BOOST_DESCRIBE_STRUCT(Point, (), (x, y))
BOOST_DESCRIBE_STRUCT(Length, (), (mm))

}  // namespace starshell
