// What a rule set must provide, and the template that makes a Scenario of it. This header includes protobuf: a rule
// set includes it in one file.
#pragma once

#include <concepts>

#include "engine/patch.hpp"
#include "engine/position.hpp"
#include "engine/random.hpp"
#include "engine/referee.hpp"
#include "engine/view_changes.hpp"

namespace starshell {

// A rule set names four types, and has these functions in their namespace. Its Setup holds a `setting`, the part that
// is no secret, and whatever works from a viewer's knowledge is handed that part alone.
template <class R>
concept Rules =
    requires(const R::Setup& setup, R::State& state, const R::Known& known, const R::Order& order, Referee& referee,
             Random& random, Viewer viewer, SideId side, const Phrase& phrase, const Contact& contact,
             const Ruling& ruling, wire::View& view, wire::Piece& piece, wire::Status& status) {
      { state.progress } -> std::same_as<Progress&>;
      { state.contacts } -> std::same_as<AllContacts&>;

      { verbs_of(setup.setting) } -> std::same_as<std::vector<Verb>>;

      // These see the truth. The engine has filled in the viewers and the sides that are playing before `begin_game`,
      // and has taken a side out of those before `withdraw`. `settle` follows each of the three, and the end of the
      // game.
      begin_game(setup, state, referee, GameOptions{});
      resolve(setup, state, referee, side, order);
      withdraw(setup, state, referee, side);
      settle(setup, state, referee);
      check(setup, std::as_const(state));
      { observe(setup, std::as_const(state), viewer) } -> std::same_as<typename R::Known>;
      { name_of(setup, std::as_const(state), PieceId{}, contact) } -> std::same_as<std::string>;

      // These see what one side knows, and are asked only while it is awaited; `parse` also when it asks for odds.
      // If any verb is `any_time`, `parse` and `offers` are asked out of turn too.
      { parse(setup.setting, known, phrase) } -> std::same_as<OrRefusal<typename R::Order>>;
      { forecast(setup.setting, known, order) } -> std::same_as<Forecast>;
      { offers(setup.setting, known) } -> std::same_as<std::vector<Offer>>;
      { advise(setup.setting, known, random) } -> std::same_as<std::string>;
      // The order that is given for a side whose time has run out. Enough of them must end its turn.
      { idle_order(setup.setting, known) } -> std::same_as<std::string>;

      // The ground that a side can see or, given one of its pieces, that the piece can see and reach. Asked at any
      // time.
      describe_areas(setup.setting, known, std::optional<ContactId>{}, *view.mutable_features());

      // Each of these sees one part of what a viewer knows, and is asked again when that part changes.
      describe_board(setup.setting, *view.mutable_board());
      describe_piece(setup.setting, known.pieces.front().details, piece);
      describe_scene(setup.setting, known.scene, *view.mutable_features());
      describe_status(setup.setting, viewer, known.progress, known.situation, status);

      // The rest are for the umpire, and for taking orders back.
      // The `purpose` of each of its rolls.
      { purposes_of(setup.setting) } -> std::same_as<std::vector<std::string>>;
      // The new setup, if the ruling changes what the scenario fixed. It is asked again whenever the game is loaded.
      { amended(setup, ruling) } -> std::same_as<OrRefusal<std::optional<typename R::Setup>>>;
      // Makes the ruling on the state, under that setup. `settle` follows.
      { edit(setup, state, referee, ruling) } -> std::same_as<OrRefusal<void>>;
      // True only if the order can roll no die, and nothing unknown could affect it or be learnt from it. The enemy
      // sees an order taken back, so the answer must not depend on the side's own secrets either.
      { is_harmless(setup.setting, known, order) } -> std::same_as<bool>;
    };

// A rule set that says `static constexpr bool sparing = true` is spared the pieces that an order has not touched. It
// must come to exactly what it would have without. Its `resolve` is also handed what the side knew, and its viewers'
// pieces are not kept from one order to the next.
template <class R>
concept Sparing = R::sparing && requires(const R::Setup& setup, R::State& state, const R::Known& known,
                                         const R::Order& order, Referee& referee, const Touched& touched) {
  { touched_between(std::as_const(state), std::as_const(state)) } -> std::same_as<Touched>;
  resolve(setup, state, referee, SideId{}, order, &known);
  // The rest were settled and checked in the state before.
  settle(setup, state, referee, touched);
  check(setup, std::as_const(state), touched);
  // `observe` in two parts. The second has every piece that may look different when those are touched.
  { observe_but_pieces(setup, std::as_const(state), Viewer{}) } -> std::same_as<typename R::Known>;
  { observe_pieces(setup, std::as_const(state), Viewer{}, touched) } -> std::same_as<decltype(R::Known::pieces)>;
};

// A scenario's setup after the umpire's rulings.
template <Rules R>
struct AmendedSetup {
  static constexpr std::size_t most_amendments = 200;

  std::shared_ptr<const typename R::Setup> setup;
  std::vector<Ruling> amendments;

  OrRefusal<void> amend(const Ruling& ruling) {
    auto next = amended(*setup, ruling);
    if (!next) return refuse(next);
    if (!*next) return {};
    if (amendments.size() == most_amendments)
      return refuse("A game may have {} such rulings, which is the limit.", most_amendments);
    setup = std::make_shared<const typename R::Setup>(std::move(**next));
    amendments.push_back(ruling);
    return {};
  }
};

template <Rules R>
class PositionOf final : public Position {
 public:
  using Setup = R::Setup;
  using State = R::State;
  using Known = R::Known;

  // A state is not `settled` if play ended part-way through an order, to wait for the umpire. `parent` is the settled
  // position, under the same setup, that an order has turned into this one.
  PositionOf(AmendedSetup<R> ruled, State state, bool settled, const PositionOf* parent = nullptr)
      : ruled_(std::move(ruled)),
        setup_(ruled_.setup.get()),
        state_(std::move(state)),
        settled_(settled),
        parent_(parent) {
    if constexpr (Sparing<R>) {
      if (parent != nullptr) touched_ = touched_between(parent->state_, state_);
      if (settled) check(*setup_, state_, touched_);
    } else {
      if (settled) check(*setup_, state_);
    }
    known_ = touched_.pieces_alone ? parent->known_ : observed();
  }

  // The position that follows when `change` has been made to the state and the state has settled.
  template <class Change>
  static Pointer after(const AmendedSetup<R>& ruled, State state, Referee& referee, Change change,
                       const PositionOf* parent = nullptr) {
    const Setup& setup = *ruled.setup;
    referee.attend(state.contacts,
                   [&](PieceId piece, const Contact& contact) { return name_of(setup, state, piece, contact); });
    try {
      change(state);
      if constexpr (Sparing<R>) {
        settle(setup, state, referee, parent != nullptr ? touched_between(parent->state_, state) : Touched{});
      } else {
        settle(setup, state, referee);
      }
    } catch (const PlayEnded&) {
      return std::make_shared<const PositionOf>(ruled, std::move(state), false);
    }
    return std::make_shared<const PositionOf>(ruled, std::move(state), true, parent);
  }

  const Progress& progress() const override { return state_.progress; }

  OrRefusal<Pointer> play(SideId side, std::span<const Phrase> readings, Referee& referee) const override {
    const Known& its = known(viewer_of(side));
    const auto order = first_legal(its, readings);
    if (!order) return refuse(order);
    const auto change = [&](State& state) {
      if constexpr (Sparing<R>) {
        resolve(*setup_, state, referee, side, *order, &its);
      } else {
        resolve(*setup_, state, referee, side, *order);
      }
    };
    return after(ruled_, state_, referee, change, settled_ ? this : nullptr);
  }

  Pointer without(SideId resigning, Referee& referee) const override {
    return after(ruled_, state_, referee, [&](State& state) {
      std::erase(state.progress.playing, resigning);
      withdraw(*setup_, state, referee, resigning);
    });
  }

  Pointer ended(Result result, Referee& referee) const override {
    return after(ruled_, state_, referee, [&](State& state) { referee.finish(state.progress, result); });
  }

  OrRefusal<Pointer> ruled(const Ruling& ruling, Referee& referee) const override {
    AmendedSetup<R> next = ruled_;
    OrRefusal<void> made = next.amend(ruling);
    if (!made) return refuse(made);
    // A refused edit may leave the state out of step with the new setup, so it must not be settled.
    try {
      return after(next, state_, referee, [&](State& state) {
        made = edit(*next.setup, state, referee, ruling);
        if (!made) throw EditRefused();
      });
    } catch (const EditRefused&) {
      return refuse(made);
    }
  }

  PieceId true_id(ContactId id) const override { return state_.contacts[Viewer::umpire].piece_with(id); }

  bool harmless(SideId side, std::span<const Phrase> readings) const override {
    const Known& its = known(viewer_of(side));
    const auto order = first_legal(its, readings);
    return order && is_harmless(setup_->setting, its, *order);
  }

  OrRefusal<Forecast> foresee(SideId side, std::span<const Phrase> readings) const override {
    const auto its = std::make_shared<const Known>(known(viewer_of(side)));
    const auto order = first_legal(*its, readings);
    if (!order) return refuse(order);
    Forecast foreseen = forecast(setup_->setting, *its, *order);
    // A contest may refer to what is known.
    if (foreseen.contest)
      foreseen.contest = [its, play = std::move(foreseen.contest)](Dice& dice) { return play(dice); };
    return foreseen;
  }

  std::vector<Offer> on_offer(SideId side) const override { return offers(setup_->setting, known(viewer_of(side))); }

  // A rule set that has levels of play takes the opponent as a fourth argument.
  std::string advice(SideId side, Random& random, const Opponent& opponent) const override {
    const Known& its = known(viewer_of(side));
    if constexpr (requires { advise(setup_->setting, its, random, opponent); }) {
      return advise(setup_->setting, its, random, opponent);
    } else {
      return advise(setup_->setting, its, random);
    }
  }

  std::string order_when_idle(SideId side) const override {
    return idle_order(setup_->setting, known(viewer_of(side)));
  }

  void show_areas(SideId side, std::optional<ContactId> piece, wire::View& out) const override {
    const Known& its = known(viewer_of(side));
    if (piece) {
      const auto found = std::ranges::find(its.pieces, *piece, &KnownPiece::id);
      if (found == its.pieces.end()) return;
      wire::Piece shown;
      show_piece(*found, shown);
      if (shown.side() != index(side)) return;
    }
    describe_areas(setup_->setting, its, piece, *out.mutable_features());
  }

  void show(Viewer viewer, wire::View& out) const override {
    describe_board(setup_->setting, *out.mutable_board());
    const Known& its = known(viewer);
    for (const auto& piece : its.pieces) show_piece(piece, *out.add_pieces());
    *out.mutable_features() = features(viewer);
  }

  bool show_changes(const Position& earlier, Viewer viewer, wire::Update& out) const override {
    const auto& before = static_cast<const PositionOf&>(earlier);
    const Known& was = before.kept(viewer);
    const Known& now = kept(viewer);
    if constexpr (Sparing<R>) {
      const Touched everything;
      const Touched& touched = &before == parent_ ? touched_ : everything;
      show_changed_pieces(observe_pieces(*before.setup_, before.state_, viewer, touched),
                          observe_pieces(*setup_, state_, viewer, touched), out);
    } else {
      show_changed_pieces(was.pieces, now.pieces, out);
    }
    if (&was == &now) return false;
    if (!(was.scene == now.scene)) show_changed_features(before.features(viewer), features(viewer), out);
    return !(was.progress == now.progress && was.situation == now.situation);
  }

  void show_status(Viewer viewer, wire::Status& out) const override {
    describe_status(setup_->setting, viewer, state_.progress, kept(viewer).situation, out);
  }

  void save(Encoder& out) const override {
    out.list(3);
    codec::write(out, ruled_.amendments);
    codec::write(out, settled_);
    codec::write(out, state_);
  }

  void save_since(const Position& earlier, Encoder& out) const override {
    const auto& before = static_cast<const PositionOf&>(earlier);
    codec::write_patch(out, before.ruled_.amendments, ruled_.amendments);
    codec::write(out, settled_);
    codec::write_patch(out, before.state_, state_);
  }

 private:
  struct EditRefused : std::exception {};
  using KnownPiece = decltype(Known::pieces)::value_type;

  std::shared_ptr<const std::vector<Known>> observed() const {
    auto all = std::make_shared<std::vector<Known>>();
    all->reserve(state_.contacts.viewers.size());
    for (const auto& contacts : state_.contacts.viewers) {
      if constexpr (Sparing<R>) {
        all->push_back(observe_but_pieces(*setup_, state_, contacts.viewer));
      } else {
        all->push_back(observe(*setup_, state_, contacts.viewer));
      }
    }
    return all;
  }

  const Known& kept(Viewer viewer) const {
    const auto found = std::ranges::find(*known_, viewer, &Known::viewer);
    ensure(found != known_->end(), "the game has no such viewer");
    return *found;
  }

  std::conditional_t<Sparing<R>, Known, const Known&> known(Viewer viewer) const {
    if constexpr (Sparing<R>) {
      Known whole = kept(viewer);
      whole.pieces = observe_pieces(*setup_, state_, viewer, Touched{});
      return whole;
    } else {
      return kept(viewer);
    }
  }

  OrRefusal<typename R::Order> first_legal(const Known& its, std::span<const Phrase> readings) const {
    auto first = parse(setup_->setting, its, readings.front());
    if (first) return first;
    for (const auto& reading : readings.subspan(1)) {
      if (auto order = parse(setup_->setting, its, reading)) return order;
    }
    return first;
  }

  Features features(Viewer viewer) const {
    Features list;
    describe_scene(setup_->setting, kept(viewer).scene, list);
    std::sort(list.pointer_begin(), list.pointer_end(), [](const auto* a, const auto* b) { return a->id() < b->id(); });
    return list;
  }

  void show_piece(const KnownPiece& piece, wire::Piece& out) const {
    describe_piece(setup_->setting, piece.details, out);
    out.set_id(static_cast<std::uint32_t>(piece.id));
    if (piece.at) to_wire(*piece.at, out.mutable_at());
    out.set_ready(piece.ready);
    if (piece.last_seen) out.set_last_seen(static_cast<std::uint32_t>(*piece.last_seen));
  }

  void show_changed_pieces(const std::vector<KnownPiece>& was, const std::vector<KnownPiece>& now,
                           wire::Update& out) const {
    auto old = was.begin();
    const auto drop_old = [&] { out.add_pieces_gone(static_cast<std::uint32_t>((old++)->id)); };
    for (const auto& piece : now) {
      while (old != was.end() && old->id < piece.id) drop_old();
      if (old != was.end() && old->id == piece.id) {
        show_change(*old++, piece, out);
      } else {
        show_piece(piece, *out.add_pieces());
      }
    }
    while (old != was.end()) drop_old();
  }

  void show_change(const KnownPiece& was, const KnownPiece& now, wire::Update& out) const {
    if (was == now) return;
    if (!(was.details == now.details) || was.last_seen != now.last_seen || (was.at && !now.at)) {
      show_piece(now, *out.add_pieces());
      return;
    }
    auto& shift = *out.add_shifts();
    shift.set_piece(static_cast<std::uint32_t>(now.id));
    if (was.at != now.at) to_wire(*now.at, shift.mutable_at());
    shift.set_ready(now.ready);
  }

  AmendedSetup<R> ruled_;
  const Setup* setup_;
  State state_;
  bool settled_;
  const PositionOf* parent_;                         // to be compared, never followed: it may be gone
  Touched touched_;                                  // since then
  std::shared_ptr<const std::vector<Known>> known_;  // without the pieces, if the rules are sparing
};

template <Rules R>
class OpeningOf final : public Opening {
 public:
  explicit OpeningOf(R::Setup setup) : setup_(std::make_shared<const typename R::Setup>(std::move(setup))) {}

  std::vector<Verb> verbs() const override { return verbs_of(setup_->setting); }

  std::vector<std::string> purposes() const override { return purposes_of(setup_->setting); }

  // A rule set whose computer cannot play every scenario has `why_unplayable`.
  std::string why_no_computer() const override {
    if constexpr (requires { why_unplayable(setup_->setting); }) {
      return why_unplayable(setup_->setting);
    } else {
      return {};
    }
  }

  Position::Pointer start(const GameOptions& options, std::span<const Viewer> viewers,
                          Referee& referee) const override {
    return PositionOf<R>::after({setup_, {}}, {}, referee, [&](R::State& state) {
      for (const auto viewer : viewers) {
        state.contacts.viewers.push_back({.viewer = viewer});
        if (is_side(viewer)) state.progress.playing.push_back(side_of(viewer));
      }
      begin_game(*setup_, state, referee, options);
    });
  }

  Position::Pointer restore(Decoder& in, const std::function<bool()>& more) const override {
    std::vector<Ruling> amendments;
    bool settled = true;
    typename R::State state;
    ensure(in.list() == 3, "the game was stored by a newer version");
    codec::read(in, amendments);
    codec::read(in, settled);
    codec::read(in, state);
    while (more()) {
      codec::read_patch(in, amendments);
      codec::read(in, settled);
      codec::read_patch(in, state);
    }
    AmendedSetup<R> ruled{setup_, {}};
    for (const auto& ruling : amendments)
      ensure(ruled.amend(ruling).has_value(), "a stored ruling is no longer accepted");
    return std::make_shared<const PositionOf<R>>(std::move(ruled), std::move(state), settled);
  }

 private:
  std::shared_ptr<const typename R::Setup> setup_;
};

}  // namespace starshell
