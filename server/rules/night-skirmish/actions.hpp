// Whether a piece may take an action, as far as its side knows. Orders, offers and the computer player all ask here.
#pragma once

#include "night/orders.hpp"

namespace starshell::night {

OrRefusal<void> may_act(const Outlook& outlook, const Shown& piece);

// Each of these takes it that the piece may act.
OrRefusal<void> may_sneak(const Outlook& outlook, const Shown& piece);
OrRefusal<Order> spot(const Outlook& outlook, const Shown& piece, const Shown& target);
OrRefusal<Order> hide(const Outlook& outlook, const Shown& piece);
OrRefusal<Order> shoot(const Outlook& outlook, const Shown& piece, const Shown& target);
OrRefusal<Order> charge(const Outlook& outlook, const Shown& piece, const Shown& target);
OrRefusal<Order> fight(const Outlook& outlook, const Shown& piece, const Shown& target);
OrRefusal<Order> reload(const Outlook& outlook, const Shown& piece);
OrRefusal<Order> work_door(const Outlook& outlook, const Shown& piece, std::size_t door, bool open);
OrRefusal<Order> douse(const Outlook& outlook, const Shown& piece, std::size_t lamp);

OrRefusal<Order> fire_carcass(const Outlook& outlook, Point at);

// One piece at the place, or several around it. None may be one that the scenario places.
OrRefusal<Order> deploy(const Outlook& outlook, std::span<const Shown* const> pieces, Point at);
OrRefusal<Order> swap_contents(const Shown& first, const Shown& second);
OrRefusal<Order> end_turn(const Outlook& outlook);

Length charge_reach(const Outlook& outlook, const Shown& piece);

// The longest stride of a walk.
inline constexpr Length stride{5};

}  // namespace starshell::night
